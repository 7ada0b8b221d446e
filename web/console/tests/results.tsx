/** What became of a test. */

import { Text } from "@mantine/core";

import type { Api } from "@/api/client";
import { OUTCOMES } from "@/chat/ReplyFacts";
import { t } from "@/language";
import { listed, percent, versionName } from "@/language/formats";
import { actionName } from "@/language/names";
import { sentence } from "@/language/sentences";
import { Markdown } from "@/ui/Markdown";
import { Notice } from "@/ui/Notice";
import { Pill, Status } from "@/ui/Pill";
import type { Toned } from "@/ui/Pill";
import { Ago, Hint } from "@/ui/texts";

type Result = Api<"Result">;

const STATUS: Record<Result["status"], Toned> = {
  pending: ["info", t("Running", "运行中")],
  passed: ["good", t("Passed", "通过")],
  failed: ["bad", t("Failed", "未通过")],
  error: ["warn", t("Not measured", "未能评测")],
};
const GRADES: Record<Api<"Score">["grade"], Toned> = {
  correct: ["good", t("Correct", "答对")],
  not_answered: ["bad", t("Not answered", "没答出")],
  missing_points: ["warn", t("Missing points", "要点不全")],
};

export function ResultMark({ result, revision }: { result: Result | null; revision?: number }) {
  if (!result) return <Pill>{t("Never run", "从未运行")}</Pill>;
  return (
    <>
      <Text size="xs" c="dimmed" visibleFrom="sm">
        {versionName(result.version)} · <Ago at={result.at} />
      </Text>
      {(revision ?? 0) > result.test_revision && <Pill>{t("Edited since", "之后改过")}</Pill>}
      {result.unstable && <Pill tone="warn">{t("Unstable", "不稳定")}</Pill>}
      <Status is={result.score ? GRADES[result.score.grade] : STATUS[result.status]} />
    </>
  );
}

export function ResultDetails({ result }: { result: Result | null }) {
  if (!result) return <Hint>{t("Run it to see the AI’s answer.", "运行后即可看到 AI 的回答。")}</Hint>;
  const { turns, score, reason } = result;
  return (
    <>
      {turns.map(({ message, reply, failure }, at) => (
        <div key={at} className="side">
          <div className="eyebrow">
            {result.kind === "scenario" ? `${at + 1}. ${message}` : versionName(result.version)}
            {reply && <Pill>{OUTCOMES[reply.outcome][1]}</Pill>}
          </div>
          <Markdown text={reply?.text ?? ""} />
          {reply && reply.sources.length > 0 && (
            <Hint>{t("Sources: ", "来源：") + listed([...new Set(reply.sources.map(({ title }) => title))])}</Hint>
          )}
          {reply && reply.actions.length > 0 && (
            <Hint>{t("Actions: ", "操作：") + listed(reply.actions.map(({ name }) => actionName(name)))}</Hint>
          )}
          {failure && (
            <Text size="sm" c="var(--bad)" mt={4}>
              {sentence(failure)}
            </Text>
          )}
        </div>
      ))}
      {reason && !turns.some(({ failure }) => failure) && <Notice tone="warn">{sentence(reason)}</Notice>}
      {score?.points.map(({ text, found }, at) => (
        <div key={at} className="line">
          <Status is={found ? ["good", t("Found", "已包含")] : ["bad", t("Missing", "缺少")]} />
          <Text size="sm">{text}</Text>
        </div>
      ))}
      {score && (
        <Hint>
          {t("Points", "要点")} {percent(score.points_found)} · {t("Groundedness", "有据程度")}{" "}
          {score.groundedness === null ? "–" : percent(score.groundedness)}
        </Hint>
      )}
    </>
  );
}
