import { Button, Group } from "@mantine/core";
import { Plus, Webhook } from "lucide-react";
import { useState } from "react";

import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { useApiMutation } from "@/api/mutations";
import { usePages } from "@/api/paging";
import { t } from "@/language";
import { statusLabels } from "@/language/names";
import { NEW, useParam } from "@/ui/address";
import { ConfirmButton, RequestButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { SecretDialog } from "@/ui/Copyable";
import { Empty } from "@/ui/Empty";
import { ExpandableRow } from "@/ui/ExpandableRow";
import { Paged } from "@/ui/Loaded";
import { Status } from "@/ui/Pill";
import type { StatusLabel } from "@/ui/Pill";
import { Hint, RelativeTime, RowTitle } from "@/ui/texts";

import { WebhookDialog } from "./WebhookDialog";

const DELIVERY: Record<Api<"Delivery">["status"], StatusLabel> = statusLabels("webhook-delivery-status", {
  pending: "info",
  delivered: "good",
  failed: "bad",
});

export function Webhooks() {
  const webhooks = usePages(["webhooks"], () => client.GET("/v1/webhooks"));
  const [open, setOpen] = useParam("id");
  const [secret, setSecret] = useState<string>();
  const rotate = useApiMutation((id: string) => client.POST("/v1/webhooks/{id}/secret", { ...withId(id), body: {} }), {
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
            <ExpandableRow
              key={id}
              summary={
                <>
                  <RowTitle title={description || url}>{disabled_because ?? events.join(", ")}</RowTitle>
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
                <RequestButton request={() => client.POST("/v1/webhooks/{id}/test", withId(id))}>
                  {t("webhook-send-test")}
                </RequestButton>
                <ConfirmButton
                  label={t("webhook-new-secret")}
                  question={t("webhook-new-secret-question")}
                  consequence={t("webhook-new-secret-consequence")}
                  request={() => rotate.mutateAsync(id)}
                />
              </Group>
              <Deliveries id={id} />
            </ExpandableRow>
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
      <SecretDialog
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
              <RowTitle title={type}>
                <RelativeTime at={created_at} /> · {t("webhook-attempts", { count: attempts.length })} ·{" "}
                {attempts.at(-1)?.failure ?? attempts.at(-1)?.http_status}
              </RowTitle>
              <Status is={DELIVERY[status]} />
              <RequestButton
                request={() =>
                  client.POST("/v1/webhooks/{id}/deliveries/{delivery_id}/resend", {
                    params: { path: { id, delivery_id } },
                  })
                }
              >
                {t("webhook-send-again")}
              </RequestButton>
            </div>
          ))}
        </div>
      )}
    </Paged>
  );
}
