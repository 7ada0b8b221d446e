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
    { ownError: true, done: close, say: t("Password changed", "密码已修改") },
  );
  return (
    <Modal opened onClose={close} title={t("Change password", "修改密码")} size={420}>
      <form onSubmit={submitted(change.mutate)}>
        <Stack>
          <TextInput
            type="password"
            label={t("Current password", "当前密码")}
            name="current_password"
            autoComplete="current-password"
            required
            data-autofocus
          />
          <TextInput
            type="password"
            label={t("New password", "新密码")}
            description={t(
              "At least 10 characters. Your other devices are signed out.",
              "至少 10 个字符。其他设备将退出登录。",
            )}
            name="password"
            autoComplete="new-password"
            minLength={10}
            required
          />
          <Failure error={change.error} />
          <Button type="submit" loading={change.isPending}>
            {t("Change password", "修改密码")}
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}
