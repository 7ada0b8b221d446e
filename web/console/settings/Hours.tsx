import { Button, Checkbox, Group, NativeSelect, TextInput } from "@mantine/core";
import { Plus, X } from "lucide-react";

import type { Api } from "@/api/client";
import { EditorForm } from "@/editing/EditorForm";
import { valueHandler } from "@/editing/forms";
import { replaced } from "@/editing/values";
import { names, t } from "@/language";
import { optionsOf } from "@/language/names";
import { IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Hint } from "@/ui/texts";

import { useSection } from "./section";
import type { SectionProps } from "./section";

const DAYS = names("weekday");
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
  const timeInput = (at: number, name: "opens" | "closes", label: string) => (
    <TextInput
      type="time"
      required
      aria-label={label}
      value={shifts[at]?.[name]}
      onChange={valueHandler((time) => change(at, { [name]: time }))}
    />
  );
  return (
    <EditorForm editor={editor}>
      <Card title={t("hours-title")} hint={t("hours-hint")}>
        <NativeSelect
          maw={320}
          label={t("hours-time-zone")}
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
            {timeInput(at, "opens", t("hours-opens"))}–{timeInput(at, "closes", t("hours-closes"))}
            <IconButton
              icon={X}
              label={t("button-remove-row")}
              onClick={() => editor.set({ shifts: shifts.toSpliced(at, 1) })}
            />
          </Group>
        ))}
        {shifts.length === 0 && <Hint>{t("hours-empty")}</Hint>}
        <Button
          variant="default"
          w="fit-content"
          leftSection={<Plus />}
          onClick={() => editor.set({ shifts: [...shifts, WEEKDAYS] })}
        >
          {t("hours-add")}
        </Button>
      </Card>
    </EditorForm>
  );
}
