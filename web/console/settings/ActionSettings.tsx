import { Button, Checkbox, Group, NumberInput, Switch, Textarea, TextInput } from "@mantine/core";
import { Plus, Trash2 } from "lucide-react";
import { Link } from "wouter";

import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { EditorForm } from "@/editing/EditorForm";
import { withValue } from "@/editing/forms";
import { replaced } from "@/editing/values";
import { t } from "@/language";
import { actionName } from "@/language/names";
import { IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Paged } from "@/ui/Loaded";
import { Status } from "@/ui/Pill";
import type { Toned } from "@/ui/Pill";
import { Ago, Hint, Titled } from "@/ui/texts";

import { useSection } from "./section";
import type { SectionProps } from "./section";

const NEW_ACTION = {
  name: "",
  description: "",
  url: "",
  parameters: '{ "type": "object", "properties": {} }',
  writes: false,
  enabled: false,
  needs_approval: false,
};

function parsed({ name, parameters }: typeof NEW_ACTION): unknown {
  try {
    return JSON.parse(parameters);
  } catch {
    throw new Error(t(`The parameters of “${name}” are not valid JSON.`, `“${name}”的参数不是有效的 JSON。`));
  }
}

export function ActionSettings({ saved }: SectionProps) {
  const editor = useSection(
    "actions",
    saved,
    ({ actions: { refund, custom, ...rest } }) => ({
      ...rest,
      ...refund,
      url: refund.url ?? "",
      custom: custom.map((each) => ({ ...each, parameters: JSON.stringify(each.parameters, null, 2) })),
    }),
    ({ order_lookup, approval_minutes, custom, ...refund }) => ({
      actions: {
        order_lookup,
        approval_minutes,
        refund: { ...refund, url: refund.url.trim() || null },
        custom: custom.map((each) => ({ ...each, parameters: parsed(each) })),
      },
    }),
  );
  const { form, set } = editor;
  const approval = t("A person must approve it", "需要人工审批");
  return (
    <>
      <EditorForm editor={editor}>
        <Card
          title={t("Orders and refunds", "订单与退款")}
          hint={t("Both need a signed-in customer.", "两者都需要顾客已登录。")}
        >
          <Switch label={t("Look up orders", "查询订单")} {...editor.toggle("order_lookup")} />
          <Switch
            label={t("Offer refunds", "提议退款")}
            description={t(
              "Within the order’s amount and your policy numbers, once the customer confirms. Only for question types at R3.",
              "在订单金额和政策数字范围内，经顾客确认后执行。仅适用于自主程度为 R3 的问题类型。",
            )}
            {...editor.toggle("enabled")}
          />
          {form.enabled && (
            <>
              <div className="halves">
                <TextInput
                  type="url"
                  required
                  label={t("Your refund endpoint", "退款接口地址")}
                  {...editor.text("url")}
                />
                <TextInput
                  required
                  label={t("Policy number for the limit", "退款上限对应的政策数字")}
                  {...editor.text("limit_policy")}
                />
                <TextInput
                  required
                  label={t("Policy number for the period", "退款期限对应的政策数字")}
                  {...editor.text("window_policy")}
                />
              </div>
              <Checkbox label={approval} {...editor.toggle("needs_approval")} />
            </>
          )}
          <NumberInput
            maw={320}
            required
            allowDecimal={false}
            label={t("An approval expires after (minutes)", "审批有效期（分钟）")}
            value={form.approval_minutes}
            onChange={(minutes) => set({ approval_minutes: minutes as number })}
          />
        </Card>
        <Card
          title={t("Your own actions", "自定义操作")}
          hint={t("Endpoints of yours that a model may call.", "允许模型调用的你的接口。")}
          actions={
            <Button
              variant="default"
              leftSection={<Plus />}
              onClick={() => set({ custom: [...form.custom, NEW_ACTION] })}
            >
              {t("Add an action", "添加操作")}
            </Button>
          }
        >
          {form.custom.length === 0 && (
            <Hint>
              {t("None yet. An example: checking whether an item is in stock.", "还没有。例如：查询商品是否有货。")}
            </Hint>
          )}
          {form.custom.map((action, at) => {
            const change = (changes: Partial<typeof action>) => set({ custom: replaced(form.custom, at, changes) });
            const text = (name: "name" | "url" | "description" | "parameters") => ({
              required: true,
              value: action[name],
              onChange: withValue((value) => change({ [name]: value })),
            });
            const toggle = (name: "enabled" | "writes" | "needs_approval") => ({
              checked: action[name],
              onChange: () => change({ [name]: !action[name] }),
            });
            return (
              <Card key={at}>
                <div className="halves">
                  <TextInput label={t("Name", "名称")} placeholder="check_stock" {...text("name")} />
                  <TextInput label={t("What it does", "用途")} {...text("description")} />
                  <TextInput type="url" label={t("Address", "地址")} {...text("url")} />
                </div>
                <Textarea label={t("Parameters, as a JSON Schema", "参数（JSON Schema）")} {...text("parameters")} />
                <Group>
                  <Switch label={t("Enabled", "启用")} {...toggle("enabled")} />
                  <Checkbox
                    label={t("It changes something, so the customer confirms", "会修改数据，需顾客确认")}
                    {...toggle("writes")}
                  />
                  {action.writes && <Checkbox label={approval} {...toggle("needs_approval")} />}
                  <IconButton
                    icon={Trash2}
                    label={t("Remove", "删除")}
                    onClick={() => set({ custom: form.custom.toSpliced(at, 1) })}
                  />
                </Group>
              </Card>
            );
          })}
        </Card>
      </EditorForm>
      <Writes />
    </>
  );
}

const WRITES: Record<Api<"Write">["status"], Toned> = {
  awaiting_approval: ["warn", t("Awaits approval", "待审批")],
  sending: ["info", t("Sending", "发送中")],
  done: ["good", t("Done", "已完成")],
  failed: ["bad", t("Failed", "失败")],
  unknown: ["bad", t("No answer: please check", "无响应，请核实")],
  rejected: ["plain", t("Rejected", "已拒绝")],
  expired: ["plain", t("Expired", "已过期")],
};

function Writes() {
  const writes = usePages(["writes"], (after) =>
    client.GET("/v1/actions", { params: { query: { after, limit: 10 } } }),
  );
  if (!writes.items?.length) return null;
  return (
    <Card flush title={t("Confirmed by customers", "顾客已确认的操作")}>
      <Paged pages={writes}>
        {(items) =>
          items.map((each) => (
            <Link key={each.id} className="row" href={`/inbox/${each.conversation_id}`}>
              <Titled title={[actionName(each.name), ...Object.values(each.arguments).map(String)].join(" · ")}>
                <Ago at={each.confirmed_at} /> {each.detail}
              </Titled>
              <Status is={WRITES[each.status]} />
            </Link>
          ))
        }
      </Paged>
    </Card>
  );
}
