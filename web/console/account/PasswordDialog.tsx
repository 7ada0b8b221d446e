import { Button, Modal, Stack, TextInput } from "@mantine/core";

import { useAct } from "@/api/acts";
import { client } from "@/api/client";
import { fieldsOf, submitted } from "@/editing/forms";
import { t } from "@/language";
import { Failure } from "@/ui/Notice";

export function PasswordDialog({ close }: { close: () => void }) {
  const change = useAct(
    (form: HTMLFormElement) =>
      client.POST("/v1/session/password", { body: fieldsOf<"current_password" | "password">(form) }),
    { ownError: true, done: close, say: t("password-changed") },
  );
  return (
    <Modal opened onClose={close} title={t("password-change")} size={420}>
      <form onSubmit={submitted(change.mutate)}>
        <Stack>
          <TextInput
            type="password"
            label={t("password-current")}
            name="current_password"
            autoComplete="current-password"
            required
            data-autofocus
          />
          <TextInput
            type="password"
            label={t("password-new")}
            description={t("password-new-hint")}
            name="password"
            autoComplete="new-password"
            minLength={10}
            required
          />
          <Failure error={change.error} />
          <Button type="submit" loading={change.isPending}>
            {t("password-change")}
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}
