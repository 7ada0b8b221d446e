import { TextInput } from "@mantine/core";

import { useAct } from "@/api/acts";
import { client, withId } from "@/api/client";
import { usePages } from "@/api/pages";
import { fieldsOf } from "@/editing/forms";
import { t } from "@/language";
import { ROLES } from "@/language/names";
import { Confirmed } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { ShownOnce } from "@/ui/Copyable";
import { Paged } from "@/ui/Loaded";
import { Pill } from "@/ui/Pill";
import { Ago, Titled } from "@/ui/texts";

import { RoleForm } from "./RoleForm";
import type { Role } from "./RoleForm";

export function Keys() {
  const keys = usePages(["keys"], (after) => client.GET("/v1/keys", { params: { query: { after } } }));
  const create = useAct(
    (form: HTMLFormElement) => {
      const { name, role } = fieldsOf<"name" | "role">(form);
      return client.POST("/v1/keys", { body: { name, role: role as Role } });
    },
    { done: (_, form) => form.reset() },
  );
  const newKey = (
    <RoleForm act={create} label={t("Create key", "创建密钥")}>
      <TextInput className="wide" name="name" required maxLength={300} label={t("Name of a new key", "新密钥的名称")} />
    </RoleForm>
  );
  return (
    <Card
      flush
      title={t("API keys", "API 密钥")}
      hint={t(
        "For the command line and your own programs. A key’s name shows in the audit log.",
        "供命令行和你的程序使用。密钥名称会显示在审计日志中。",
      )}
      foot={newKey}
    >
      <Paged pages={keys}>
        {(items) =>
          items.map(({ id, name, role, ends_with, created_by, created_at }) => (
            <div key={id} className="row">
              <Titled title={name}>
                …{ends_with} · {created_by} · <Ago at={created_at} />
              </Titled>
              <Pill>{ROLES[role]}</Pill>
              <Confirmed
                label={t("Revoke", "吊销")}
                question={t(`Revoke “${name}”?`, `吊销“${name}”？`)}
                consequence={t("Whatever uses it stops working at once.", "使用它的程序将立即失效。")}
                act={() => client.DELETE("/v1/keys/{id}", withId(id))}
              />
            </div>
          ))
        }
      </Paged>
      <ShownOnce
        title={t("Your new key", "新密钥")}
        secret={create.data?.key}
        advice={t("Copy it now: it is not shown again.", "请立即复制，之后不会再显示。")}
        close={create.reset}
      />
    </Card>
  );
}
