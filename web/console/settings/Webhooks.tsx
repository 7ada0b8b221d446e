import { Button, Group } from "@mantine/core";
import { Plus, Webhook } from "lucide-react";
import { useState } from "react";

import { useAct } from "@/api/acts";
import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { counted, t } from "@/language";
import { NEW, useParam } from "@/ui/address";
import { ActButton, Confirmed } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { ShownOnce } from "@/ui/Copyable";
import { Empty } from "@/ui/Empty";
import { Fold } from "@/ui/Fold";
import { Paged } from "@/ui/Loaded";
import { Status } from "@/ui/Pill";
import type { Toned } from "@/ui/Pill";
import { Ago, Hint, Titled } from "@/ui/texts";

import { WebhookDialog } from "./WebhookDialog";

const DELIVERY: Record<Api<"Delivery">["status"], Toned> = {
  pending: ["info", t("Pending", "待发送")],
  delivered: ["good", t("Delivered", "已送达")],
  failed: ["bad", t("Failed", "失败")],
};

export function Webhooks() {
  const webhooks = usePages(["webhooks"], () => client.GET("/v1/webhooks"));
  const [open, setOpen] = useParam("id");
  const [secret, setSecret] = useState<string>();
  const rotate = useAct((id: string) => client.POST("/v1/webhooks/{id}/secret", { ...withId(id), body: {} }), {
    done: (signed) => setSecret(signed.secret),
  });
  const empty = (
    <Empty icon={Webhook} title={t("No webhooks yet", "还没有 Webhook")}>
      {t(
        "Hear of blocked releases and hand-offs in Slack, Feishu or your own systems.",
        "在 Slack、飞书或你自己的系统中接收发布被挡、转人工等通知。",
      )}
    </Empty>
  );
  return (
    <Card
      flush
      title={t("Webhooks", "Webhook")}
      hint={t("Events carry ids and counts, never a customer’s text.", "事件只含编号和数量，不含顾客的文字。")}
      actions={
        <Button leftSection={<Plus />} onClick={() => setOpen(NEW)}>
          {t("Add a webhook", "添加 Webhook")}
        </Button>
      }
    >
      <Paged pages={webhooks} empty={empty}>
        {(items) =>
          items.map(({ id, url, description, events, enabled, failing_since, disabled_because }) => (
            <Fold
              key={id}
              summary={
                <>
                  <Titled title={description || url}>{disabled_because ?? events.join(", ")}</Titled>
                  <Status
                    is={
                      !enabled
                        ? ["plain", t("Off", "已停用")]
                        : failing_since
                          ? ["bad", t("Failing", "发送失败")]
                          : ["good", t("On", "已启用")]
                    }
                  />
                </>
              }
            >
              <Group gap="xs">
                <Button variant="default" onClick={() => setOpen(id)}>
                  {t("Edit", "编辑")}
                </Button>
                <ActButton act={() => client.POST("/v1/webhooks/{id}/test", withId(id))}>
                  {t("Send a test event", "发送测试事件")}
                </ActButton>
                <Confirmed
                  label={t("New secret", "更换密钥")}
                  question={t("Give it a new secret?", "更换签名密钥？")}
                  consequence={t(
                    "For 24 hours, deliveries are signed with the old one too.",
                    "24 小时内会同时用旧密钥签名。",
                  )}
                  act={() => rotate.mutateAsync(id)}
                />
              </Group>
              <Deliveries id={id} />
            </Fold>
          ))
        }
      </Paged>
      {open && webhooks.items && (
        <WebhookDialog
          key={open}
          saved={webhooks.items.find(({ id }) => id === open)}
          showSecret={setSecret}
          close={() => setOpen("")}
        />
      )}
      <ShownOnce
        title={t("Signing secret", "签名密钥")}
        secret={secret}
        advice={t("Copy it now: it is not shown again.", "请立即复制，之后不会再显示。")}
        close={() => setSecret(undefined)}
      />
    </Card>
  );
}

function Deliveries({ id }: { id: string }) {
  const deliveries = usePages(
    ["deliveries", id],
    (after) => client.GET("/v1/webhooks/{id}/deliveries", { params: { path: { id }, query: { after, limit: 10 } } }),
    ({ status }) => status === "pending",
  );
  return (
    <Paged pages={deliveries} empty={<Hint>{t("No deliveries in the last 30 days.", "近 30 天没有发送记录。")}</Hint>}>
      {(items) => (
        <div className="card">
          {items.map(({ id: delivery_id, type, status, created_at, attempts }) => (
            <div key={delivery_id} className="row">
              <Titled title={type}>
                <Ago at={created_at} /> · {counted(attempts.length, "attempt", "attempts", "次尝试")} ·{" "}
                {attempts.at(-1)?.failure ?? attempts.at(-1)?.http_status}
              </Titled>
              <Status is={DELIVERY[status]} />
              <ActButton
                act={() =>
                  client.POST("/v1/webhooks/{id}/deliveries/{delivery_id}/resend", {
                    params: { path: { id, delivery_id } },
                  })
                }
              >
                {t("Send again", "重发")}
              </ActButton>
            </div>
          ))}
        </div>
      )}
    </Paged>
  );
}
