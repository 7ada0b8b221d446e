import { NativeSelect, TextInput } from "@mantine/core";
import { KeyRound, Trash2 } from "lucide-react";
import { useState } from "react";

import { useAct } from "@/api/acts";
import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { fieldsOf, withValue } from "@/editing/forms";
import { t } from "@/language";
import { moment } from "@/language/formats";
import { optionsOf, ROLES } from "@/language/names";
import { ActButton, Confirmed, IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { ShownOnce } from "@/ui/Copyable";
import { Paged } from "@/ui/Loaded";
import { Titled } from "@/ui/texts";

import { RoleForm } from "./RoleForm";
import type { Role } from "./RoleForm";

export function Members() {
  const members = usePages(["members"], (after) => client.GET("/v1/members", { params: { query: { after } } }));
  const invitations = usePages(["invitations"], (after) =>
    client.GET("/v1/invitations", { params: { query: { after } } }),
  );
  const [link, setLink] = useState<Api<"Link">>();
  const invite = useAct(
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
  const reset = useAct((id: string) => client.POST("/v1/members/{id}/password-link", withId(id)), { done: setLink });
  const setRole = useAct(
    ({ id, role }: { id: string; role: Role }) => client.PATCH("/v1/members/{id}", { ...withId(id), body: { role } }),
    { say: t("Role changed", "角色已修改") },
  );
  const inviteForm = (
    <RoleForm act={invite} label={t("Make an invitation link", "生成邀请链接")}>
      <TextInput
        className="wide"
        type="email"
        name="email"
        label={t("Invite by email (optional)", "受邀人邮箱（可选）")}
      />
    </RoleForm>
  );
  return (
    <>
      <Card
        flush
        title={t("Members", "成员")}
        hint={t(
          "Agents work the inbox. Admins also edit, test and publish. Owners also manage members and keys.",
          "客服处理收件箱；管理员还可编辑、测试和发布；所有者还可管理成员和密钥。",
        )}
        foot={inviteForm}
      >
        <Paged pages={members}>
          {(items) =>
            items.map(({ id, name, email, role }) => (
              <div key={id} className="row">
                <Titled title={name}>{email}</Titled>
                <NativeSelect
                  size="xs"
                  aria-label={t(`Role of ${name}`, `${name}的角色`)}
                  data={optionsOf(ROLES)}
                  value={role}
                  onChange={withValue((role) => setRole.mutate({ id, role: role as Role }))}
                />
                <IconButton
                  icon={KeyRound}
                  label={t("Make a password link", "生成重设密码链接")}
                  onClick={() => reset.mutate(id)}
                />
                <Confirmed
                  icon={Trash2}
                  label={t("Remove", "移除")}
                  question={t(`Remove ${name}?`, `移除 ${name}？`)}
                  consequence={t("They lose access to this workspace at once.", "对方将立即无法访问此工作区。")}
                  act={() => client.DELETE("/v1/members/{id}", withId(id))}
                />
              </div>
            ))
          }
        </Paged>
      </Card>
      {Boolean(invitations.items?.length) && (
        <Card flush title={t("Links not yet used", "尚未使用的链接")}>
          <Paged pages={invitations}>
            {(items) =>
              items.map(({ id, email, role, member_id, expires_at }) => (
                <div key={id} className="row">
                  <Titled title={email ?? t("Whoever has the link", "任何持有链接的人")}>
                    {member_id ? t("Password link", "重设密码") : ROLES[role]} ·{" "}
                    {t("expires ", "过期时间 ") + moment(expires_at)}
                  </Titled>
                  <ActButton act={() => client.DELETE("/v1/invitations/{id}", withId(id))}>
                    {t("Withdraw", "撤回")}
                  </ActButton>
                </div>
              ))
            }
          </Paged>
        </Card>
      )}
      <ShownOnce
        title={t("One-time link", "一次性链接")}
        secret={link && location.origin + link.path}
        advice={t(
          "Greenroom sends no mail, so pass it on yourself. It is not shown again.",
          "Greenroom 不发邮件，请自行转交。链接不会再次显示。",
        )}
        close={() => setLink(undefined)}
      />
    </>
  );
}
