import { TextInput } from "@mantine/core";
import { KeyRound, Trash2 } from "lucide-react";
import { useState } from "react";

import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { useApiMutation } from "@/api/mutations";
import { usePages } from "@/api/paging";
import { fieldsOf } from "@/editing/forms";
import { t } from "@/language";
import { formatDateTime } from "@/language/formats";
import { ROLES } from "@/language/names";
import { ConfirmButton, IconButton, RequestButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { SecretDialog } from "@/ui/Copyable";
import { Paged } from "@/ui/Loaded";
import { RowTitle } from "@/ui/texts";

import { RoleChoice } from "./RoleChoice";
import { RoleForm } from "./RoleForm";
import type { Role } from "./RoleForm";
import { useKeysChoice } from "./useKeysChoice";

export function Members() {
  const members = usePages(["members"], (after) => client.GET("/v1/members", { params: { query: { after } } }));
  const invitations = usePages(["invitations"], (after) =>
    client.GET("/v1/invitations", { params: { query: { after } } }),
  );
  const [link, setLink] = useState<Api<"Link">>();
  const invite = useApiMutation(
    (form: HTMLFormElement) => {
      const { email, role } = fieldsOf<"email" | "role">(form);
      return client.POST("/v1/invitations", { body: { email: email || null, role: role as Role } });
    },
    {
      done: (made, form) => {
        setLink(made);
        form.reset();
      },
    },
  );
  const reset = useApiMutation((id: string) => client.POST("/v1/members/{id}/password-link", withId(id)), {
    done: setLink,
  });
  const inviteForm = (
    <RoleForm mutation={invite} label={t("members-invite")}>
      <TextInput className="wide" type="email" name="email" label={t("members-invite-email")} />
    </RoleForm>
  );
  return (
    <>
      <Card flush title={t("members-title")} hint={t("members-hint")} foot={inviteForm}>
        <Paged pages={members}>
          {(items) =>
            items.map(({ id, name, email, role }) => (
              <div key={id} className="row">
                <RowTitle title={name}>{email}</RowTitle>
                <RoleChoice member={{ id, name, role }} />
                <IconButton icon={KeyRound} label={t("members-make-password-link")} onClick={() => reset.mutate(id)} />
                <RemoveButton member={{ id, name, role }} />
              </div>
            ))
          }
        </Paged>
      </Card>
      {Boolean(invitations.items?.length) && (
        <Card flush title={t("members-open-links")}>
          <Paged pages={invitations}>
            {(items) =>
              items.map(({ id, email, role, member_id, expires_at }) => (
                <div key={id} className="row">
                  <RowTitle title={email ?? t("members-link-for-anyone")}>
                    {member_id ? t("members-password-link") : ROLES[role]} ·{" "}
                    {t("members-link-expires", { time: formatDateTime(expires_at) })}
                  </RowTitle>
                  <RequestButton request={() => client.DELETE("/v1/invitations/{id}", withId(id))}>
                    {t("members-withdraw-link")}
                  </RequestButton>
                </div>
              ))
            }
          </Paged>
        </Card>
      )}
      <SecretDialog
        title={t("members-link-title")}
        secret={link && location.origin + link.path}
        advice={link?.mailed ? t("members-link-mailed", { email: link.email ?? "" }) : t("members-link-advice")}
        close={() => setLink(undefined)}
      />
    </>
  );
}

function RemoveButton({ member: { id, name, role } }: { member: Pick<Api<"Member">, "id" | "name" | "role"> }) {
  const { keep_keys, choice } = useKeysChoice(role);
  return (
    <ConfirmButton
      icon={Trash2}
      label={t("button-remove")}
      question={t("members-remove-question", { name })}
      consequence={t("members-remove-consequence")}
      request={() => client.DELETE("/v1/members/{id}", { params: { path: { id }, query: { keep_keys } } })}
    >
      {choice}
    </ConfirmButton>
  );
}
