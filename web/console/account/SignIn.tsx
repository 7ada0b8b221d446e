import { Button, Stack, TextInput } from "@mantine/core";

import { useAct } from "@/api/acts";
import { client } from "@/api/client";
import { fieldsOf, submitted } from "@/editing/forms";
import { t } from "@/language";
import { Failure } from "@/ui/Notice";
import { Hint } from "@/ui/texts";

import { Doorway } from "./Doorway";

export function SignIn() {
  const signIn = useAct(
    (form: HTMLFormElement) => client.POST("/v1/session", { body: fieldsOf<"email" | "password">(form) }),
    { ownError: true },
  );
  return (
    <Doorway
      title={t("Sign in to Greenroom", "登录 Greenroom")}
      hint={t("No change reaches your customers untested.", "每项改动，先测试，再见顾客。")}
    >
      <form onSubmit={submitted(signIn.mutate)}>
        <Stack>
          <TextInput label={t("Email", "邮箱")} name="email" type="email" autoComplete="username" required autoFocus />
          <TextInput
            label={t("Password", "密码")}
            name="password"
            type="password"
            autoComplete="current-password"
            required
          />
          <Failure error={signIn.error} />
          <Button type="submit" h={38} loading={signIn.isPending}>
            {t("Sign in", "登录")}
          </Button>
        </Stack>
      </form>
      <Hint>
        {t(
          "Forgot your password? Ask an owner for a password link, or run “greenroom password EMAIL” where Greenroom runs.",
          "忘记密码？请向所有者索取重设链接，或在运行 Greenroom 的机器上执行“greenroom password 邮箱”。",
        )}
      </Hint>
    </Doorway>
  );
}
