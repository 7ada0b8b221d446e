import { Button, Group, NumberInput, TextInput } from "@mantine/core";
import { Plus, X } from "lucide-react";

import { api } from "@/api/client";
import { useModels, useWorkspace } from "@/api/common";
import { EditorForm } from "@/editing/EditorForm";
import { withValue } from "@/editing/forms";
import { replaced } from "@/editing/values";
import { t } from "@/language";
import { digits, money } from "@/language/formats";
import { modelName } from "@/language/names";
import { IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Figures } from "@/ui/charts";
import { Rows } from "@/ui/Rows";

import { orNull, useSection } from "./section";
import type { SectionProps, Typed } from "./section";

interface Form {
  cap: Typed;
  prices: { model: string; input: Typed; output: Typed }[];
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
          [t("Spent this month", "本月已用")]:
            usage && money(usage.budget.spent) + (usage.budget.cap ? ` / ${money(usage.budget.cap)}` : ""),
          [t("Plan", "套餐")]: plan && { free: "Free", starter: "Starter", unlimited: "Unlimited" }[plan],
          [t("Responder", "应答模型")]: models && modelName(models.responder),
          [t("Judge", "评判模型")]: models && modelName(models.judge),
        }}
      />
      <EditorForm editor={editor}>
        <Card
          title={t("Spend cap", "费用上限")}
          hint={t(
            "At the cap, customers go to people. Tests stop when a tenth is left. A cap needs the model’s price.",
            "达到上限后顾客会转给人工。只剩一成时测试会先停止。设置上限前需填写模型价格。",
          )}
        >
          <NumberInput
            maw={320}
            label={t("Each month, at most", "每月最多")}
            placeholder={t("No cap", "不限")}
            value={cap}
            onChange={(cap) => set({ cap })}
          />
          {prices.map((price, at) => (
            <Group key={at} align="end">
              <TextInput
                required
                label={t("Model", "模型")}
                value={price.model}
                onChange={withValue((model) => change(at, { model }))}
              />
              <NumberInput
                required
                label={t("Per million input tokens", "每百万输入 token")}
                value={price.input}
                onChange={(input) => change(at, { input })}
              />
              <NumberInput
                required
                label={t("Per million output tokens", "每百万输出 token")}
                value={price.output}
                onChange={(output) => change(at, { output })}
              />
              <IconButton
                icon={X}
                label={t("Remove", "删除")}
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
            {t("Add a price", "添加价格")}
          </Button>
        </Card>
      </EditorForm>
      {usage && usage.lines.length > 0 && (
        <Card flush title={t(`Model calls in ${usage.month}`, `${usage.month} 模型调用`)}>
          <Rows
            of={usage.lines}
            columns={{
              [t("Purpose", "用途")]: (line) => line.purpose,
              [t("Model", "模型")]: (line) => line.model,
              [t("Calls", "调用")]: (line) => digits(line.calls),
              [t("Reused", "复用")]: (line) => digits(line.reused),
              [t("Tokens in", "输入 token")]: (line) => digits(line.input_tokens),
              [t("Tokens out", "输出 token")]: (line) => digits(line.output_tokens),
            }}
          />
        </Card>
      )}
    </>
  );
}
