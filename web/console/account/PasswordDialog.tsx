import { Button, Modal, Stack } from "@mantine/core";

import { client } from "@/api/client";
import { useApiMutation } from "@/api/mutations";
import { fieldsOf, submitHandler } from "@/editing/forms";
import { t } from "@/language";
import { ErrorNotice } from "@/ui/Notice";

import { PasswordField } from "./PasswordField";

export function PasswordDialog({ close }: { close: () => void }) {
  const change = useApiMutation(
    (form: HTMLFormElement) =>
      client.POST("/v1/session/password", { body: fieldsOf<"current_password" | "password">(form) }),
    { inlineError: true, done: close, successMessage: t("password-changed") },
  );
  return (
    <Modal opened onClose={close} title={t("password-change")} size={420}>
      <form onSubmit={submitHandler(change.mutate)}>
        <Stack>
          <PasswordField label={t("password-current")} name="current_password" data-autofocus />
          <PasswordField isNew label={t("password-new")} description={t("password-new-hint")} />
          <ErrorNotice error={change.error} />
          <Button type="submit" loading={change.isPending}>
            {t("password-change")}
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}
