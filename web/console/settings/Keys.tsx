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
    <RoleForm act={create} label={t("keys-create")}>
      <TextInput className="wide" name="name" required maxLength={300} label={t("keys-name")} />
    </RoleForm>
  );
  return (
    <Card flush title={t("keys-title")} hint={t("keys-hint")} foot={newKey}>
      <Paged pages={keys}>
        {(items) =>
          items.map(({ id, name, role, ends_with, created_by, created_at }) => (
            <div key={id} className="row">
              <Titled title={name}>
                …{ends_with} · {created_by} · <Ago at={created_at} />
              </Titled>
              <Pill>{ROLES[role]}</Pill>
              <Confirmed
                label={t("keys-revoke")}
                question={t("keys-revoke-question", { name })}
                consequence={t("keys-revoke-consequence")}
                act={() => client.DELETE("/v1/keys/{id}", withId(id))}
              />
            </div>
          ))
        }
      </Paged>
      <ShownOnce
        title={t("keys-created")}
        secret={create.data?.key}
        advice={t("secret-shown-once")}
        close={create.reset}
      />
    </Card>
  );
}
