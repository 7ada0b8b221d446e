import { Button, Group, NumberInput, TextInput } from "@mantine/core";
import { Plus, X } from "lucide-react";

import { api } from "@/api/client";
import { useModels, useWorkspace } from "@/api/queries";
import { EditorForm } from "@/editing/EditorForm";
import { valueHandler } from "@/editing/forms";
import { replaced } from "@/editing/values";
import { t } from "@/language";
import { formatMoney, formatNumber } from "@/language/formats";
import { modelName } from "@/language/names";
import { IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Figures } from "@/ui/charts";
import { DataTable } from "@/ui/DataTable";

import { orNull, useSection } from "./section";
import type { NumberValue, SectionProps } from "./section";

interface Form {
  cap: NumberValue;
  prices: { model: string; input: NumberValue; output: NumberValue }[];
}

export function Spend({ saved }: SectionProps) {
  const usage = api.useQuery("get", "/v1/usage").data;
  const models = useModels().data;
  const plan = useWorkspace().data?.plan;
  const editor = useSection<Form>(
    "spend",
    saved,
    ({ spend }) => ({ cap: spend.monthly_cap ?? "", prices: spend.prices }),
    ({ cap, prices }) => ({
      spend: {
        monthly_cap: orNull(cap),
        prices: prices.map(({ model, input, output }) => ({ model, input: Number(input), output: Number(output) })),
      },
    }),
  );
  const {
    form: { cap, prices },
    set,
  } = editor;
  const change = (at: number, changes: Partial<Form["prices"][number]>) =>
    set({ prices: replaced(prices, at, changes) });
  return (
    <>
      <Figures
        of={{
          [t("spend-this-month")]:
            usage && formatMoney(usage.budget.spent) + (usage.budget.cap ? ` / ${formatMoney(usage.budget.cap)}` : ""),
          [t("spend-plan")]: plan && t(`plan.${plan}`),
          [t("spend-responder")]: models && modelName(models.responder),
          [t("spend-judge")]: models && modelName(models.judge),
        }}
      />
      <EditorForm editor={editor}>
        <Card title={t("spend-cap")} hint={t("spend-cap-hint")}>
          <NumberInput
            maw={320}
            label={t("spend-monthly-cap")}
            placeholder={t("spend-no-cap")}
            value={cap}
            onChange={(cap) => set({ cap })}
          />
          {prices.map((price, at) => (
            <Group key={at} align="end">
              <TextInput
                required
                label={t("field-model")}
                value={price.model}
                onChange={valueHandler((model) => change(at, { model }))}
              />
              <NumberInput
                required
                label={t("spend-input-price")}
                value={price.input}
                onChange={(input) => change(at, { input })}
              />
              <NumberInput
                required
                label={t("spend-output-price")}
                value={price.output}
                onChange={(output) => change(at, { output })}
              />
              <IconButton
                icon={X}
                label={t("button-remove-row")}
                onClick={() => set({ prices: prices.toSpliced(at, 1) })}
              />
            </Group>
          ))}
          <Button
            variant="default"
            w="fit-content"
            leftSection={<Plus />}
            onClick={() => set({ prices: [...prices, { model: "", input: "", output: "" }] })}
          >
            {t("spend-add-price")}
          </Button>
        </Card>
      </EditorForm>
      {usage && usage.lines.length > 0 && (
        <Card flush title={t("spend-usage", { month: usage.month })}>
          <DataTable
            rows={usage.lines}
            columns={{
              [t("spend-column-purpose")]: (line) => line.purpose,
              [t("field-model")]: (line) => line.model,
              [t("spend-column-calls")]: (line) => formatNumber(line.calls),
              [t("spend-column-reused")]: (line) => formatNumber(line.reused),
              [t("spend-column-tokens-in")]: (line) => formatNumber(line.input_tokens),
              [t("spend-column-tokens-out")]: (line) => formatNumber(line.output_tokens),
            }}
          />
        </Card>
      )}
    </>
  );
}
