import { Button, Group, Modal, Stack, Text, Textarea } from "@mantine/core";
import type { ReactNode } from "react";

import { withValue } from "@/editing/forms";
import { useKept } from "@/editing/kept";
import { t } from "@/language";

const SHORTEST = 10;

interface Props {
  /** What the typed reason is kept under. */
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
  const [reason = "", setReason] = useKept<string>(name, { unsaved: false });
  return (
    <Modal opened onClose={close} title={title}>
      <Stack>
        <Text c="dimmed">{explanation}</Text>
        <Textarea
          label={t("reason-label")}
          description={t("reason-hint", { count: SHORTEST })}
          maxLength={2000}
          value={reason}
          onChange={withValue(setReason)}
          data-autofocus
        />
        {children}
        <Group justify="end" gap="xs">
          <Button variant="default" onClick={close}>
            {t("button-cancel")}
          </Button>
          <Button
            color={danger ? "red" : undefined}
            loading={busy}
            disabled={[...reason.trim()].length < SHORTEST}
            onClick={() => submit(reason.trim())}
          >
            {confirm}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
