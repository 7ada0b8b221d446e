import { Button, Modal, Stack, Text, Textarea } from "@mantine/core";
import type { ReactNode } from "react";

import { valueHandler } from "@/editing/forms";
import { useSessionState } from "@/editing/sessionState";
import { t } from "@/language";
import { DialogButtons } from "@/ui/DialogButtons";

const MIN_LENGTH = 10;

interface Props {
  /** The key under which the typed reason outlasts a reload. */
  name: string;
  title: string;
  explanation: string;
  confirm: string;
  danger?: boolean;
  busy?: boolean;
  submit: (reason: string) => void;
  close: () => void;
  children?: ReactNode;
}

/** Asks for the written reason that stays with a version. */
export function ReasonDialog({ name, title, explanation, confirm, danger, busy, submit, close, children }: Props) {
  const [reason = "", setReason] = useSessionState<string>(name, { unsaved: false });
  return (
    <Modal opened onClose={close} title={title}>
      <Stack>
        <Text c="dimmed">{explanation}</Text>
        <Textarea
          label={t("reason-label")}
          description={t("reason-hint", { count: MIN_LENGTH })}
          maxLength={2000}
          value={reason}
          onChange={valueHandler(setReason)}
          data-autofocus
        />
        {children}
        <DialogButtons cancel={close}>
          <Button
            color={danger ? "red" : undefined}
            loading={busy}
            disabled={[...reason.trim()].length < MIN_LENGTH}
            onClick={() => submit(reason.trim())}
          >
            {confirm}
          </Button>
        </DialogButtons>
      </Stack>
    </Modal>
  );
}
