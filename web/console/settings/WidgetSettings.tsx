import { Textarea } from "@mantine/core";

import { useMe } from "@/account/me";
import { api, client } from "@/api/client";
import { EditorForm } from "@/editing/EditorForm";
import { linesOf } from "@/editing/values";
import { t } from "@/language";
import { Confirmed } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Copyable } from "@/ui/Copyable";
import { Fold } from "@/ui/Fold";
import { Loaded } from "@/ui/Loaded";
import { Fact, Titled } from "@/ui/texts";

import { useSection } from "./section";
import type { SectionProps } from "./section";

export function WidgetSettings({ saved }: SectionProps) {
  const { role } = useMe();
  const key = api.useQuery("get", "/v1/widget-key");
  const editor = useSection(
    "widget",
    saved,
    ({ widget }) => ({ origins: widget.allowed_origins.join("\n") }),
    ({ origins }) => ({ widget: { allowed_origins: linesOf(origins) } }),
  );
  const renew = (
    <Confirmed
      label={t("Replace the key", "更换密钥")}
      question={t("Replace the widget key?", "更换聊天窗口密钥？")}
      consequence={t("Pages that carry the old snippet stop working.", "使用旧代码的页面将无法聊天。")}
      act={() => client.POST("/v1/widget-key")}
    />
  );
  return (
    <>
      <Card
        title={t("Snippet", "嵌入代码")}
        hint={t(
          "Paste it into every page that should have the chat. The key in it is public.",
          "粘贴到需要聊天窗口的页面中。其中的密钥可以公开。",
        )}
        actions={role === "owner" && renew}
      >
        <Loaded query={key}>
          {({ key }) => (
            <Copyable text={`<script src="${location.origin}/widget.js" data-key="${key}" async></script>`} />
          )}
        </Loaded>
      </Card>
      <EditorForm editor={editor}>
        <Card title={t("Where it may show", "允许显示的网站")}>
          <Textarea
            label={t("Allowed origins", "允许的来源")}
            placeholder="https://shop.example"
            description={t(
              "One on each line. https://*.shop.example covers subdomains. With none, it works only on localhost.",
              "每行一个。https://*.shop.example 表示所有子域名。留空则仅 localhost 可用。",
            )}
            minRows={3}
            {...editor.text("origins")}
          />
        </Card>
      </EditorForm>
      <Card flush>
        <Fold
          summary={
            <Titled title={t("Secrets for your developers", "给开发者的签名密钥")}>
              {t(
                "To sign a customer’s identity, and to verify calls to your endpoints.",
                "用于签署顾客身份，以及验证发往你接口的调用。",
              )}
            </Titled>
          }
        >
          <Secrets />
        </Fold>
      </Card>
    </>
  );
}

function Secrets() {
  return (
    <Loaded query={api.useQuery("get", "/v1/settings/secrets")}>
      {({ identity, actions }) => (
        <>
          <Fact name={t("Identity (never send it to a browser)", "身份密钥（切勿发给浏览器）")}>
            <Copyable text={identity} />
          </Fact>
          <Fact name={t("Actions", "操作密钥")}>
            <Copyable text={actions} />
          </Fact>
          <div>
            <Confirmed
              label={t("Replace both", "全部更换")}
              question={t("Replace both secrets?", "更换这两个密钥？")}
              consequence={t(
                "Signed-in chats and actions fail until your systems have the new ones.",
                "在你的系统更新密钥之前，登录顾客的聊天和操作都会失败。",
              )}
              act={() => client.POST("/v1/settings/secrets")}
            />
          </div>
        </>
      )}
    </Loaded>
  );
}
