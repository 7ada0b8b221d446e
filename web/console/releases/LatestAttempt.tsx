import { useDidUpdate } from "@mantine/hooks";

import { refresh } from "@/api/acts";
import { useLatestRelease } from "@/api/common";
import { t } from "@/language";
import { LinkButton } from "@/ui/buttons";
import { Notice } from "@/ui/Notice";

import { STATUS } from "./words";

/** Points to the latest version, unless it was published or has its own banner. */
export function LatestAttempt() {
  const latest = useLatestRelease();
  const evaluating = latest?.status === "evaluating";
  useDidUpdate(refresh, [evaluating]);
  if (!latest || latest.status === "published" || latest.replaces_model) return null;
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
      tone={STATUS[status][0]}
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
