import { TextInput } from "@mantine/core";

import { client, withId } from "@/api/client";
import { useApiMutation } from "@/api/mutations";
import { usePages } from "@/api/paging";
import { fieldsOf } from "@/editing/forms";
import { t } from "@/language";
import { ROLES } from "@/language/names";
import { ConfirmButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { SecretDialog } from "@/ui/Copyable";
import { Paged } from "@/ui/Loaded";
import { Pill } from "@/ui/Pill";
import { RelativeTime, RowTitle } from "@/ui/texts";

import { RoleForm } from "./RoleForm";
import type { Role } from "./RoleForm";

export function Keys() {
  const keys = usePages(["keys"], (after) => client.GET("/v1/keys", { params: { query: { after } } }));
  const create = useApiMutation(
    (form: HTMLFormElement) => {
      const { name, role } = fieldsOf<"name" | "role">(form);
      return client.POST("/v1/keys", { body: { name, role: role as Role } });
    },
    { done: (_, form) => form.reset() },
  );
  const newKey = (
    <RoleForm mutation={create} label={t("keys-create")}>
      <TextInput className="wide" name="name" required maxLength={300} label={t("keys-name")} />
    </RoleForm>
  );
  return (
    <Card flush title={t("keys-title")} hint={t("keys-hint")} foot={newKey}>
      <Paged pages={keys}>
        {(items) =>
          items.map(({ id, name, role, ends_with, created_by, created_at }) => (
            <div key={id} className="row">
              <RowTitle title={name}>
                …{ends_with} · {created_by} · <RelativeTime at={created_at} />
              </RowTitle>
              <Pill>{ROLES[role]}</Pill>
              <ConfirmButton
                label={t("keys-revoke")}
                question={t("keys-revoke-question", { name })}
                consequence={t("keys-revoke-consequence")}
                request={() => client.DELETE("/v1/keys/{id}", withId(id))}
              />
            </div>
          ))
        }
      </Paged>
      <SecretDialog
        title={t("keys-created")}
        secret={create.data?.key}
        advice={t("secret-shown-once")}
        close={create.reset}
      />
    </Card>
  );
}
