import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useEffectEvent } from "react";

type Open = (options: { parseAs: "stream"; signal: AbortSignal }) => Promise<{ data?: ReadableStream | null }>;

const THROTTLE_MS = 300;
const RECONNECT_MS = 3000;

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Calls `changed` on connecting and after events. A hidden tab disconnects: browsers allow few connections. */
export function useEventStream(name: string, open: Open, changed: () => Promise<unknown>): void {
  const visible = useDocumentVisibility() === "visible";
  const listen = useEffectEvent(async (signal: AbortSignal) => {
    const reader = (await open({ parseAs: "stream", signal })).data?.getReader();
    while (reader && !(await reader.read()).done) await Promise.all([changed(), sleep(THROTTLE_MS)]);
  });
  useEffect(() => {
    if (!visible) return;
    const controller = new AbortController();
    void (async () => {
      while (!controller.signal.aborted) {
        await listen(controller.signal).catch(() => undefined);
        await sleep(RECONNECT_MS);
      }
    })();
    return () => controller.abort();
  }, [name, visible]);
}
