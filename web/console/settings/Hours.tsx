import { Button, Checkbox, Group, NativeSelect, TextInput } from "@mantine/core";
import { Plus, X } from "lucide-react";

import type { Api } from "@/api/client";
import { EditorForm } from "@/editing/EditorForm";
import { withValue } from "@/editing/forms";
import { replaced } from "@/editing/values";
import { t } from "@/language";
import { optionsOf } from "@/language/names";
import { IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Hint } from "@/ui/texts";

import { useSection } from "./section";
import type { SectionProps } from "./section";

const DAYS = {
  mon: t("Mon", "一"),
  tue: t("Tue", "二"),
  wed: t("Wed", "三"),
  thu: t("Thu", "四"),
  fri: t("Fri", "五"),
  sat: t("Sat", "六"),
  sun: t("Sun", "日"),
};
const WEEKDAYS: Api<"Shift"> = { days: ["mon", "tue", "wed", "thu", "fri"], opens: "09:00", closes: "17:00" };

export function Hours({ saved }: SectionProps) {
  const editor = useSection(
    "hours",
    saved,
    ({ hours }) => hours,
    (hours) => ({ hours }),
  );
  const { shifts, time_zone } = editor.form;
  const change = (at: number, changes: Partial<Api<"Shift">>) => editor.set({ shifts: replaced(shifts, at, changes) });
  return (
    <EditorForm editor={editor}>
      <Card
        title={t("When people answer", "人工在线时间")}
        hint={t(
          "Outside these hours, a hand-off tells the customer when you are back. The AI answers at any time.",
          "非工作时间转人工时，会告诉顾客何时有人。AI 全天回答。",
        )}
      >
        <NativeSelect
          maw={320}
          label={t("Time zone", "时区")}
          data={[...new Set(["UTC", time_zone, ...Intl.supportedValuesOf("timeZone")])]}
          {...editor.text("time_zone")}
        />
        {shifts.map((shift, at) => (
          <Group key={at} gap="sm">
            <Checkbox.Group value={shift.days} onChange={(days) => change(at, { days: days as typeof shift.days })}>
              <Group gap="sm">
                {optionsOf(DAYS).map((day) => (
                  <Checkbox key={day.value} {...day} />
                ))}
              </Group>
            </Checkbox.Group>
            <TextInput
              type="time"
              required
              aria-label={t("Opens", "开始")}
              value={shift.opens}
              onChange={withValue((opens) => change(at, { opens }))}
            />
            –
            <TextInput
              type="time"
              required
              aria-label={t("Closes", "结束")}
              value={shift.closes}
              onChange={withValue((closes) => change(at, { closes }))}
            />
            <IconButton
              icon={X}
              label={t("Remove", "删除")}
              onClick={() => editor.set({ shifts: shifts.toSpliced(at, 1) })}
            />
          </Group>
        ))}
        {shifts.length === 0 && (
          <Hint>{t("With no hours set, people count as always there.", "未设置时，视为随时有人。")}</Hint>
        )}
        <Button
          variant="default"
          w="fit-content"
          leftSection={<Plus />}
          onClick={() => editor.set({ shifts: [...shifts, WEEKDAYS] })}
        >
          {t("Add hours", "添加时段")}
        </Button>
      </Card>
    </EditorForm>
  );
}
