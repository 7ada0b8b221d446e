import { NumberInput } from "@mantine/core";

import { EditorForm } from "@/editing/EditorForm";
import { t } from "@/language";
import { Card } from "@/ui/Card";
import { Notice } from "@/ui/Notice";

import { orNull, useSection } from "./section";
import type { NumberValue, SectionProps } from "./section";

export function Retention({ saved }: SectionProps) {
  const editor = useSection<{ days: NumberValue }>(
    "retention",
    saved,
    ({ retention }) => ({ days: retention.conversation_days ?? "" }),
    ({ days }) => ({ retention: { conversation_days: orNull(days) } }),
  );
  const { days } = editor.form;
  return (
    <EditorForm editor={editor}>
      <Card title={t("retention-title")} hint={t("retention-hint")}>
        <NumberInput
          maw={320}
          label={t("retention-days")}
          placeholder={t("retention-forever")}
          allowDecimal={false}
          value={days}
          onChange={(days) => editor.set({ days })}
        />
        {editor.dirty && days !== "" && <Notice tone="warn">{t("retention-warning", { count: Number(days) })}</Notice>}
      </Card>
    </EditorForm>
  );
}
