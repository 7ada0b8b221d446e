import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect, useEffectEvent } from "react";

type Open = (options: { parseAs: "stream"; signal: AbortSignal }) => Promise<{ data?: ReadableStream | null }>;

const CALM_MS = 300;
const RECONNECT_MS = 3000;

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Calls `changed` on connecting and after events. A hidden tab hangs up: browsers allow few connections. */
export function useFeed(name: string, open: Open, changed: () => Promise<unknown>): void {
  const visible = useDocumentVisibility() === "visible";
  const listen = useEffectEvent(async (signal: AbortSignal) => {
    const reader = (await open({ parseAs: "stream", signal })).data?.getReader();
    while (reader && !(await reader.read()).done) await Promise.all([changed(), pause(CALM_MS)]);
  });
  useEffect(() => {
    if (!visible) return;
    const life = new AbortController();
    void (async () => {
      while (!life.signal.aborted) {
        await listen(life.signal).catch(() => undefined);
        await pause(RECONNECT_MS);
      }
    })();
    return () => life.abort();
  }, [name, visible]);
}
