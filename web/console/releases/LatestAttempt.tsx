import { useDidUpdate } from "@mantine/hooks";

import { refresh } from "@/api/acts";
import { api } from "@/api/client";
import { t } from "@/language";
import { LinkButton } from "@/ui/buttons";
import { Notice } from "@/ui/Notice";

import { RELEASE_STATUS } from "./words";

/** Points to the latest version, unless it was published. */
export function LatestAttempt() {
  const latest = api.useQuery(
    "get",
    "/v1/releases",
    { params: { query: { limit: 1 } } },
    { refetchInterval: ({ state }) => (state.data?.items[0]?.status === "evaluating" ? 1000 : false) },
  ).data?.items[0];
  const evaluating = latest?.status === "evaluating";
  useDidUpdate(refresh, [evaluating]);
  if (!latest || latest.status === "published") return null;
  const { version, status } = latest;
  const said = {
    evaluating: t(`Version ${version} is being evaluated.`, `版本 ${version} 正在评测。`),
    blocked: t(
      `Version ${version} was blocked, and never reached customers.`,
      `版本 ${version} 被评测挡住，没有影响到顾客。`,
    ),
    failed: t(
      `Version ${version} could not be measured, and was not published.`,
      `版本 ${version} 未能完成评测，没有发布。`,
    ),
  };
  return (
    <Notice
      tone={RELEASE_STATUS[status][0]}
      action={
        <LinkButton href={`/releases/${version}`}>
          {evaluating ? t("Watch", "查看进度") : t("See why", "查看原因")}
        </LinkButton>
      }
    >
      {said[status]}
    </Notice>
  );
}
