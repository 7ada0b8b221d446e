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
      <Card title={t("guardrails-title")} hint={t("guardrails-hint")}>
        <Textarea
          label={t("guardrails-topics")}
          description={t("guardrails-topics-hint")}
          minRows={5}
          {...editor.text("topics")}
        />
      </Card>
    </EditorForm>
  );
}
