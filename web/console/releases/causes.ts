import { useQueries } from "@tanstack/react-query";

import { api } from "@/api/client";
import type { Api } from "@/api/client";

import { findIn, keyOf } from "./plan";

const MOST_LOOKED_UP = 10;

const causesOf = (release: Api<"Release">) => [
  ...new Map(release.regressions.flatMap(({ causes }) => causes).map((cause) => [keyOf(cause), cause])).values(),
];

/** Whether every change that got this version blocked has left the draft. */
export function useCausesGone(release: Api<"Release">): boolean {
  const causes = release.status === "blocked" ? causesOf(release) : [];
  const diffs = useQueries({
    queries: causes
      .slice(0, MOST_LOOKED_UP)
      .map(({ id }) => api.queryOptions("get", "/v1/diff", { params: { query: { id } } })),
  });
  const gone = (cause: Api<"Change">, at: number) => diffs[at]?.data && !findIn(diffs[at].data.items, cause);
  return causes.length > 0 && causes.every(gone);
}

/** The changes that got a version blocked. None, if there is no such version. */
export function useCauses(version: number | undefined): Api<"Change">[] {
  const params = { path: { version: version ?? 0 } };
  const { data } = api.useQuery("get", "/v1/releases/{version}", { params }, { enabled: version !== undefined });
  return data ? causesOf(data) : [];
}
