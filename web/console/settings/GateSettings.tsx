import { NumberInput, SimpleGrid, Switch } from "@mantine/core";

import { EditorForm } from "@/editing/EditorForm";
import { names, t } from "@/language";
import { Card } from "@/ui/Card";

import { useSection } from "./section";
import type { SectionProps } from "./section";

export const LIMITS = names("gate-limit");

export function GateSettings({ saved }: SectionProps) {
  const editor = useSection(
    "gate",
    saved,
    ({ gate }) => gate,
    (gate) => ({ gate }),
  );
  return (
    <EditorForm editor={editor}>
      <Card title={t("gate-title")} hint={t("gate-hint")}>
        <SimpleGrid cols={{ base: 1, md: 3 }} style={{ alignItems: "end" }}>
          {(Object.keys(LIMITS) as (keyof typeof LIMITS)[]).map((name) => (
            <NumberInput
              key={name}
              label={LIMITS[name]}
              required
              allowDecimal={false}
              value={editor.form[name]}
              onChange={(value) => editor.set({ [name]: value })}
            />
          ))}
        </SimpleGrid>
        <Switch
          mt="xs"
          label={t("gate-confirm-facts")}
          description={t("gate-confirm-facts-hint")}
          checked={editor.form.facts === "confirm"}
          onChange={({ currentTarget }) => editor.set({ facts: currentTarget.checked ? "confirm" : "show" })}
        />
        <Switch label={t("gate-rerun")} description={t("gate-rerun-hint")} {...editor.toggle("confirm")} />
      </Card>
    </EditorForm>
  );
}
