import { NumberInput } from "@mantine/core";

import { EditorForm } from "@/editing/EditorForm";
import { t } from "@/language";
import { Card } from "@/ui/Card";
import { Notice } from "@/ui/Notice";

import { orNull, useSection } from "./section";
import type { SectionProps, Typed } from "./section";

export function Retention({ saved }: SectionProps) {
  const editor = useSection<{ days: Typed }>(
    "retention",
    saved,
    ({ retention }) => ({ days: retention.conversation_days ?? "" }),
    ({ days }) => ({ retention: { conversation_days: orNull(days) } }),
  );
  const { days } = editor.form;
  return (
    <EditorForm editor={editor}>
      <Card
        title={t("How long conversations are kept", "对话保留多久")}
        hint={t(
          "Past questions go with them. To erase one person’s data now, open them under Customers.",
          "历史问题会随之删除。要立即抹除某位顾客的数据，请到“顾客”页面。",
        )}
      >
        <NumberInput
          maw={320}
          label={t("Days after the last message", "最后一条消息之后的天数")}
          placeholder={t("Until they are erased", "一直保留")}
          allowDecimal={false}
          value={days}
          onChange={(days) => editor.set({ days })}
        />
        {editor.dirty && days !== "" && (
          <Notice tone="warn">
            {t(
              `Saving deletes at once, and for good, the conversations and past questions older than ${days} days.`,
              `保存后会立即永久删除超过 ${days} 天的对话和历史问题。`,
            )}
          </Notice>
        )}
      </Card>
    </EditorForm>
  );
}
