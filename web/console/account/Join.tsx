import { Button, Stack, TextInput } from "@mantine/core";
import { useHash } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";

import { api, client } from "@/api/client";
import type { Api } from "@/api/client";
import { fieldsOf, submitted } from "@/editing/forms";
import { t } from "@/language";
import { ROLES } from "@/language/names";
import { LinkButton } from "@/ui/buttons";
import { Loaded } from "@/ui/Loaded";
import { Failure } from "@/ui/Notice";

import { Doorway } from "./Doorway";
import { switchTo } from "./me";

export function Join() {
  const token = useHash({ getInitialValueInEffect: false })[0].slice(1);
  const preview = api.useQuery("post", "/v1/join/preview", { body: { token } }, { staleTime: Infinity });
  if (!preview.error) return <Loaded query={preview}>{(link) => <JoinForm link={link} token={token} />}</Loaded>;
  return (
    <Doorway title={t("This link does not work", "链接无法使用")}>
      <Failure error={preview.error} />
      <LinkButton href="/">{t("Go to sign-in", "去登录")}</LinkButton>
    </Doorway>
  );
}

function JoinForm({ link, token }: { link: Api<"LinkPreview">; token: string }) {
  const join = useMutation({
    mutationFn(form: HTMLFormElement) {
      const { email, password, name } = fieldsOf<"email" | "password" | "name">(form);
      return client.POST("/v1/join", { body: { token, email, password, name: name?.trim() || null } });
    },
    onSuccess: () => switchTo(link.workspace),
  });
  const resets = link.resets_password;
  return (
    <Doorway
      title={
        resets
          ? t("Choose a new password", "设置新密码")
          : t(`Join ${link.workspace_name}`, `加入 ${link.workspace_name}`)
      }
      hint={
        resets
          ? link.workspace_name
          : t(
              `Your role: ${ROLES[link.role]}. This link works once.`,
              `你的角色：${ROLES[link.role]}。此链接只能使用一次。`,
            )
      }
    >
      <form onSubmit={submitted(join.mutate)}>
        <Stack>
          {!resets && <TextInput label={t("Your name", "姓名")} name="name" autoComplete="name" autoFocus />}
          <TextInput
            label={t("Email", "邮箱")}
            name="email"
            type="email"
            autoComplete="username"
            required
            defaultValue={link.email ?? ""}
            readOnly={Boolean(link.email)}
          />
          <TextInput
            label={t("Password", "密码")}
            description={t(
              "At least 10 characters. If you have another workspace here, use the same password to get one sign-in for both.",
              "至少 10 个字符。如果你已有其他工作区，使用相同密码即可一次登录全部。",
            )}
            name="password"
            type="password"
            autoComplete="new-password"
            minLength={10}
            required
          />
          <Failure error={join.error} />
          <Button type="submit" h={38} loading={join.isPending || join.isSuccess}>
            {resets ? t("Set password", "设置密码") : t("Create account", "创建账号")}
          </Button>
        </Stack>
      </form>
    </Doorway>
  );
}
