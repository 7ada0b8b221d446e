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
    <Doorway title={t("sign-in-title")} hint={t("sign-in-hint")}>
      <form onSubmit={submitted(signIn.mutate)}>
        <Stack>
          <TextInput label={t("field-email")} name="email" type="email" autoComplete="username" required autoFocus />
          <TextInput
            label={t("field-password")}
            name="password"
            type="password"
            autoComplete="current-password"
            required
          />
          <Failure error={signIn.error} />
          <Button type="submit" h={38} loading={signIn.isPending}>
            {t("sign-in-submit")}
          </Button>
        </Stack>
      </form>
      <Hint>{t("sign-in-forgot-password")}</Hint>
    </Doorway>
  );
}
