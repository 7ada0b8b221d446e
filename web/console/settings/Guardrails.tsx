import { Textarea } from "@mantine/core";

import { EditorForm } from "@/editing/EditorForm";
import { linesOf } from "@/editing/values";
import { t } from "@/language";
import { Card } from "@/ui/Card";

import { useSection } from "./section";
import type { SectionProps } from "./section";

export function Guardrails({ saved }: SectionProps) {
  const editor = useSection(
    "guardrails",
    saved,
    ({ guardrails }) => ({ topics: guardrails.forbidden_topics.join("\n") }),
    ({ topics }) => ({ guardrails: { forbidden_topics: linesOf(topics) } }),
  );
  return (
    <EditorForm editor={editor}>
      <Card
        title={t("What the AI declines", "AI 拒绝回答的内容")}
        hint={t(
          "It always declines abuse, and attempts to override its instructions.",
          "辱骂和试图篡改指令的内容始终会被拒绝。",
        )}
      >
        <Textarea
          label={t("Forbidden topics", "禁止的话题")}
          description={t("One on each line, such as “medical advice”.", "每行一个，例如“医疗建议”。")}
          minRows={5}
          {...editor.text("topics")}
        />
      </Card>
    </EditorForm>
  );
}
