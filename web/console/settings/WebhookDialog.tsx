import { Checkbox, Modal, NativeSelect, SimpleGrid, Switch, TextInput } from "@mantine/core";
import { useState } from "react";

import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { useEditor } from "@/editing/editor";
import { EditorForm } from "@/editing/EditorForm";
import { withValue } from "@/editing/forms";
import { t } from "@/language";
import { optionsOf } from "@/language/names";

type Saved = Api<"Webhook">;

const EVENTS: Record<Saved["events"][number], string> = {
  "release.requested": t("A publish begins", "开始发布"),
  "release.published": t("A version is published", "版本已发布"),
  "release.blocked": t("A version is blocked", "版本被挡住"),
  "release.failed": t("An evaluation fails", "评测失败"),
  "release.rolled_back": t("A rollback", "回滚"),
  "test.regressed": t("The daily run finds a failure", "每日运行发现失败"),
  "conversation.handed_off": t("A hand-off", "转人工"),
  "usage.cap_reached": t("The spend cap is reached", "达到费用上限"),
};

export function WebhookDialog({
  saved,
  showSecret,
  close,
}: {
  saved?: Saved;
  showSecret: (secret: string) => void;
  close: () => void;
}) {
  const [feishuSecret, setFeishuSecret] = useState(""); // not in the form, which the browser keeps
  const editor = useEditor({
    key: `webhook:${saved?.id ?? ""}`,
    saved,
    form: (webhook) => ({
      url: webhook?.url ?? "",
      description: webhook?.description ?? "",
      format: webhook?.format ?? "standard",
      events: webhook?.events ?? (Object.keys(EVENTS) as Saved["events"]),
      enabled: webhook?.enabled ?? true,
    }),
    save({ enabled, ...form }, header) {
      const body = { ...form, feishu_secret: feishuSecret || undefined };
      return saved
        ? client.PATCH("/v1/webhooks/{id}", { params: { path: { id: saved.id }, header }, body: { ...body, enabled } })
        : client.POST("/v1/webhooks", { body });
    },
    done(webhook) {
      if ("secret" in webhook && webhook.format === "standard") showSecret(String(webhook.secret));
      close();
    },
  });
  const remove = saved && {
    consequence: t("Its deliveries are deleted too.", "发送记录也会一并删除。"),
    act: () => client.DELETE("/v1/webhooks/{id}", withId(saved.id)),
    done: close,
  };
  return (
    <Modal opened onClose={close} title="Webhook">
      <EditorForm editor={editor} remove={remove} alwaysSavable={Boolean(feishuSecret)}>
        <TextInput type="url" required label={t("Address", "地址")} data-autofocus {...editor.text("url")} />
        <TextInput label={t("Description", "说明")} maxLength={300} {...editor.text("description")} />
        <NativeSelect
          label={t("Format", "格式")}
          data={optionsOf({ standard: "Standard Webhooks", slack: "Slack", feishu: t("Feishu", "飞书") })}
          {...editor.text("format")}
        />
        {editor.form.format === "feishu" && (
          <TextInput
            type="password"
            autoComplete="off"
            label={t("The bot’s signing secret, if it has one", "机器人签名密钥（如有）")}
            value={feishuSecret}
            onChange={withValue(setFeishuSecret)}
          />
        )}
        <Checkbox.Group
          label={t("Events", "事件")}
          value={editor.form.events}
          onChange={(events) => editor.set({ events: events as Saved["events"] })}
        >
          <SimpleGrid cols={2} spacing="xs" mt={4}>
            {optionsOf(EVENTS).map((event) => (
              <Checkbox key={event.value} {...event} />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
        {saved && <Switch label={t("Enabled", "启用")} {...editor.toggle("enabled")} />}
      </EditorForm>
    </Modal>
  );
}
