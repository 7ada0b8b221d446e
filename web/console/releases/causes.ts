import { api } from "@/api/client";
import type { Api } from "@/api/client";

import { findIn, keyOf } from "./plan";

type Release = Api<"Release">;

/** The server compares two whole versions for each request, so causes are looked up together. */
const AT_ONCE = 25;

const causesOf = (release: Release) => [
  ...new Map(release.regressions.flatMap(({ causes }) => causes).map((cause) => [keyOf(cause), cause])).values(),
];

/** The query for the changes to the cause at this place, and to its neighbours. */
function batchAt(causes: Api<"Change">[], at: number) {
  const start = at - (at % AT_ONCE);
  const ids = causes.slice(start, start + AT_ONCE).map(({ id }) => id);
  return { ids: ids.join(" "), limit: 4 * AT_ONCE }; // four kinds of part may share an id
}

/** A cause's texts in the version and in the draft, if it is still there. */
export function useCauseTexts(release: Release, cause: Api<"Change">) {
  const causes = causesOf(release);
  const query = batchAt(causes, causes.map(keyOf).indexOf(keyOf(cause)));
  const then = api.useQuery("get", "/v1/diff", {
    params: { query: { ...query, base: release.base_version ?? 0, target: release.version } },
  }).data;
  const now = api.useQuery("get", "/v1/diff", { params: { query } }).data;
  return { texts: then && findIn(then.items, cause), inDraft: now && findIn(now.items, cause), known: Boolean(now) };
}

/** Whether every change that got this version blocked is known to have left the draft. */
export function useCausesGone(release: Release): boolean {
  const causes = causesOf(release);
  const enabled = release.status === "blocked" && causes.length > 0 && causes.length <= AT_ONCE;
  const { data } = api.useQuery("get", "/v1/diff", { params: { query: batchAt(causes, 0) } }, { enabled });
  return enabled && data !== undefined && !causes.some((cause) => findIn(data.items, cause));
}

/** The changes that got a version blocked. None, if there is no such version. */
export function useCauses(version: number | undefined): Api<"Change">[] {
  const params = { path: { version: version ?? 0 } };
  const { data } = api.useQuery("get", "/v1/releases/{version}", { params }, { enabled: version !== undefined });
  return data ? causesOf(data) : [];
}
