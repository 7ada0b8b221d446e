/** The parts in which one case is shown, wherever it is listed. */

import { Group, Text } from "@mantine/core";
import { MessageCircle } from "lucide-react";

import type { Api } from "@/api/client";
import { OUTCOMES } from "@/chat/ReplyFacts";
import { t } from "@/language";
import { listed, versionName } from "@/language/formats";
import { sentence } from "@/language/sentences";
import { address } from "@/ui/address";
import { LinkButton } from "@/ui/buttons";
import { Pill, Status } from "@/ui/Pill";
import { SideBySide } from "@/ui/TextDiff";
import { Hint } from "@/ui/texts";

import { followsFromFacts, heldFacts, versionOf } from "./evaluations";
import type { Evaluation } from "./evaluations";
import { CASE_KINDS, CASE_RESULTS, isHint, isTest, titleOf } from "./words";

type Finding = Api<"Finding">;

export function FindingName({ finding }: { finding: Finding }) {
  return (
    <Group gap="2px 8px" className="wide">
      <Status is={isHint(finding) ? ["plain", t("Not found", "没找到")] : CASE_RESULTS[finding.result]} />
      <Text fw={550} size="sm" lineClamp={3} maw="100%">
        {finding.question}
      </Text>
      <Hint>{CASE_KINDS[finding.kind]}</Hint>
      {finding.intended && <Pill>{t("Intended", "有意为之")}</Pill>}
      {finding.new && finding.result === "failing" && <Pill>{t("New or edited", "新增或改过")}</Pill>}
    </Group>
  );
}

export function FindingActions({ finding }: { finding: Finding }) {
  const { kind, id } = finding;
  const editor =
    kind === "golden"
      ? address("/releases", { golden: id })
      : address(kind === "scenario" ? "/tests/scenario" : "/tests", { id });
  return (
    <Group gap="xs">
      {isTest(finding) && <LinkButton href={editor}>{t("Update the test", "更新测试")}</LinkButton>}
      <LinkButton
        href={address("/test-chat", { ask: finding.question, as: finding.customer_id })}
        leftSection={<MessageCircle />}
      >
        {t("Open in test chat", "在试聊中打开")}
      </LinkButton>
    </Group>
  );
}

export function Answers({ finding, evaluation }: { finding: Finding; evaluation: Evaluation }) {
  const { live, candidate, runs, reason, causes } = finding;
  const side = (name: string, answer: Api<"Answer"> | null) => ({
    label: (
      <>
        {name}
        {answer && answer.outcome !== "answered" && <Status is={OUTCOMES[answer.outcome]} />}
      </>
    ),
    text: answer?.stopped_text ?? answer?.text ?? "",
  });
  const after = side((live ? t("After · ", "改动后 · ") : "") + versionName(versionOf(evaluation)), candidate);
  const notes = [
    sentence(reason),
    candidate?.stopped_text &&
      t("The check stopped this text, so no customer would see it.", "这段回复被检查拦下，顾客不会看到。"),
    finding.intended && t(`Cause: ${listed(causes.map(titleOf))}.`, `原因：${listed(causes.map(titleOf))}。`),
    followsFromFacts(finding) &&
      heldFacts(evaluation.verdict).some(({ id }) => finding.facts.includes(id)) &&
      t("It rested on a fact above, which is not confirmed.", "它依据的是上面一项尚未确认的事实。"),
    runs?.each &&
      t(
        `In ${runs.each} fresh runs it failed ${runs.candidate_failures} times, against ${runs.live_failures} before.`,
        `重跑 ${runs.each} 次，失败 ${runs.candidate_failures} 次；改动前失败 ${runs.live_failures} 次。`,
      ),
    finding.standing && t("An earlier evaluation confirmed this.", "之前的评测已确认过。"),
  ];
  return (
    <>
      {live && (
        <SideBySide
          worse={CASE_RESULTS[finding.result][0] === "bad"}
          before={side(t("Before · ", "改动前 · ") + versionName(evaluation.base_version), live)}
          after={after}
        />
      )}
      {!live && candidate && (
        <div className="side">
          <div className="eyebrow">{after.label}</div>
          <div className="lines">{after.text}</div>
        </div>
      )}
      <Hint>{notes.filter(Boolean).join(" ")}</Hint>
    </>
  );
}
