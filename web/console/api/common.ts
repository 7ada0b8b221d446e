/** Readings that many pages share. */

import { api } from "./client";

const NOW_AND_THEN = { refetchInterval: 30_000 };

export const useWorkspace = () => api.useQuery("get", "/v1/workspace", {}, NOW_AND_THEN);
export const useSettings = () => api.useQuery("get", "/v1/settings");
export const useModels = () => api.useQuery("get", "/v1/models");
export const usePolicies = () => api.useQuery("get", "/v1/policies");
export const useInboxCounts = () => api.useQuery("get", "/v1/inbox/counts", {}, { refetchInterval: 15_000 });
export const useChangeCount = () =>
  api.useQuery("get", "/v1/diff", { params: { query: { limit: 1 } } }, NOW_AND_THEN).data?.total;
export const useLatestRelease = () =>
  api.useQuery(
    "get",
    "/v1/releases",
    { params: { query: { limit: 1 } } },
    {
      refetchInterval: ({ state }) =>
        state.data?.items[0]?.status === "evaluating" ? 1000 : NOW_AND_THEN.refetchInterval,
    },
  ).data?.items[0];
export const useKnowledgeStatus = () =>
  api.useQuery(
    "get",
    "/v1/knowledge/status",
    {},
    { refetchInterval: ({ state }) => (state.data?.indexing ? 1000 : false) },
  );
