/** From the click to a requested release: wait for indexing, show the loose ends, publish. */

import { useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";

import { useAct } from "@/api/acts";
import { client, dataOf, isProblem } from "@/api/client";
import type { Api } from "@/api/client";
import { pause } from "@/api/feeds";

import { usePlan } from "./plan";
import type { Plan } from "./plan";

interface Attempt {
  /** `draft` names the draft that the admin was shown. */
  selection: Pick<Plan, "leave_out" | "intended"> & { draft: string | null; accept_omissions?: boolean };
  /** The loose ends have been seen, or there is no live version to have them against. */
  reviewed: boolean;
}

export function usePublishing() {
  const [, go] = useLocation();
  const { plan, replan } = usePlan();
  const [waiting, setWaiting] = useState(false);
  const [review, setReview] = useState<Api<"Review">>();
  const wanted = useRef(false);
  const stop = () => void (wanted.current = false);
  useEffect(() => stop, []);

  async function request({ selection, reviewed }: Attempt): Promise<{ data?: Api<"Release"> }> {
    if (!reviewed) {
      const found = await dataOf(client.POST("/v1/draft/review", { body: selection }));
      if (found.stale_values.length || found.uncovered_count) {
        setReview(found);
        return {};
      }
    }
    return client.POST("/v1/releases", { body: { ...selection, note: plan.note } });
  }

  async function onceIndexed(attempt: Attempt): ReturnType<typeof request> {
    wanted.current = true;
    setReview(undefined);
    while (wanted.current) {
      try {
        return await request(attempt);
      } catch (error) {
        if (!isProblem(error, "knowledge_not_ready") || !error.facts.indexing) throw error;
      }
      setWaiting(true);
      await pause(1500);
    }
    return {};
  }

  const publishing = useAct((attempt: Attempt) => onceIndexed(attempt).finally(() => setWaiting(false)), {
    ownError: true,
    done(release: Api<"Release"> | undefined) {
      if (!release) return;
      replan({ tried: release.version });
      go(`/releases/${release.version}`);
    },
  });
  return { publishing, waiting, stop, review, closeReview: () => setReview(undefined) };
}
