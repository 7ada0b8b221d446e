import { Anchor, Group, Stack, Text } from "@mantine/core";
import { Link } from "wouter";

import type { Api } from "@/api/client";
import { t } from "@/language";
import { percent } from "@/language/formats";
import { actionName, questionTypeName, reasonName } from "@/language/names";
import { editorOf } from "@/ui/address";
import { Pill, Status } from "@/ui/Pill";
import type { Toned } from "@/ui/Pill";
import { Fact, Hint } from "@/ui/texts";

export const OUTCOMES: Record<Api<"Reply">["outcome"], Toned> = {
  answered: ["good", t("Answered", "已回答")],
  asked_back: ["info", t("Asked back", "反问")],
  handed_off: ["warn", t("Handed off", "转人工")],
  declined: ["plain", t("Declined", "已拒答")],
};

const CALLS: Record<Api<"ActionCall">["status"], string> = {
  done: t("done", "已执行"),
  offered: t("offered", "已提议"),
  awaiting_approval: t("awaits approval", "待审批"),
  simulated: t("simulated, not sent", "仅模拟，未发送"),
  refused: t("refused", "被拒绝"),
  failed: t("failed", "失败"),
};

const FAULTS: Record<Api<"Fault">["kind"], string> = {
  unsupported_fact: t("Not in the sources", "来源中没有依据"),
  forbidden_promise: t("Forbidden promise", "不允许的承诺"),
  private_data: t("Somebody else’s data", "涉及他人数据"),
  wrong_language: t("Wrong language", "语言不符"),
  no_answer: t("It says that it does not know", "回复表示不知道答案"),
};

/** How the AI came to a reply. */
export function ReplyFacts({ reply }: { reply: Api<"Reply"> }) {
  const { sources, skills, actions, check } = reply;
  return (
    <Stack gap="xs">
      <Group gap={6}>
        <Status is={OUTCOMES[reply.outcome]} />
        {reply.reason && <Pill>{reasonName(reply.reason)}</Pill>}
        {reply.question_type && <Pill>{questionTypeName(reply.question_type)}</Pill>}
      </Group>
      {sources.length > 0 && (
        <Fact name={t("Sources", "来源")}>
          {sources.map((source, at) => (
            <div key={at}>
              <Anchor component={Link} inherit fw={500} href={editorOf({ kind: "entry", id: source.entry_id })}>
                {source.title}
              </Anchor>
              <Text size="xs" c="dimmed" lineClamp={3}>
                {source.text}
              </Text>
            </div>
          ))}
        </Fact>
      )}
      {skills.length > 0 && (
        <Fact name={t("Skills", "技能")}>
          {skills.map((id) => (
            <Anchor key={id} component={Link} inherit mr="xs" href={editorOf({ kind: "skill", id })}>
              {id}
            </Anchor>
          ))}
        </Fact>
      )}
      {actions.length > 0 && (
        <Fact name={t("Actions", "操作")}>
          {actions.map((call, at) => (
            <div key={at}>
              {actionName(call.name)} · {CALLS[call.status]}
              <Text size="xs" c="dimmed" lineClamp={3}>
                {call.result}
              </Text>
            </div>
          ))}
        </Fact>
      )}
      {check && (
        <Fact name={t("Check", "检查结果")}>
          {check.faults.length ? t("Stopped", "已拦下") : t("Passed", "通过")}
          {check.groundedness !== null &&
            t(` · ${percent(check.groundedness)} grounded`, ` · 有据程度 ${percent(check.groundedness)}`)}
          {check.faults.map((fault, at) => (
            <Text key={at} size="sm" c="var(--bad)">
              {FAULTS[fault.kind]}: {fault.detail}
            </Text>
          ))}
          <Hint>{check.stopped_text}</Hint>
        </Fact>
      )}
    </Stack>
  );
}
