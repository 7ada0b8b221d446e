import { Button, Group } from "@mantine/core";
import { Plus, Webhook } from "lucide-react";
import { useState } from "react";

import { useAct } from "@/api/acts";
import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { toned } from "@/language/names";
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

const DELIVERY: Record<Api<"Delivery">["status"], Toned> = toned("webhook-delivery-status", {
  pending: "info",
  delivered: "good",
  failed: "bad",
});

export function Webhooks() {
  const webhooks = usePages(["webhooks"], () => client.GET("/v1/webhooks"));
  const [open, setOpen] = useParam("id");
  const [secret, setSecret] = useState<string>();
  const rotate = useAct((id: string) => client.POST("/v1/webhooks/{id}/secret", { ...withId(id), body: {} }), {
    done: (signed) => setSecret(signed.secret),
  });
  const empty = (
    <Empty icon={Webhook} title={t("webhooks-empty")}>
      {t("webhooks-empty-hint")}
    </Empty>
  );
  return (
    <Card
      flush
      title={t("webhooks-title")}
      hint={t("webhooks-hint")}
      actions={
        <Button leftSection={<Plus />} onClick={() => setOpen(NEW)}>
          {t("webhooks-add")}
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
                        ? ["plain", t("state-off")]
                        : failing_since
                          ? ["bad", t("webhook-failing")]
                          : ["good", t("state-on")]
                    }
                  />
                </>
              }
            >
              <Group gap="xs">
                <Button variant="default" onClick={() => setOpen(id)}>
                  {t("button-edit")}
                </Button>
                <ActButton act={() => client.POST("/v1/webhooks/{id}/test", withId(id))}>
                  {t("webhook-send-test")}
                </ActButton>
                <Confirmed
                  label={t("webhook-new-secret")}
                  question={t("webhook-new-secret-question")}
                  consequence={t("webhook-new-secret-consequence")}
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
        title={t("webhook-secret")}
        secret={secret}
        advice={t("secret-shown-once")}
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
    <Paged pages={deliveries} empty={<Hint>{t("webhook-no-deliveries")}</Hint>}>
      {(items) => (
        <div className="card">
          {items.map(({ id: delivery_id, type, status, created_at, attempts }) => (
            <div key={delivery_id} className="row">
              <Titled title={type}>
                <Ago at={created_at} /> · {t("webhook-attempts", { count: attempts.length })} ·{" "}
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
                {t("webhook-send-again")}
              </ActButton>
            </div>
          ))}
        </div>
      )}
    </Paged>
  );
}
