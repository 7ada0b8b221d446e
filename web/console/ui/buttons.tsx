import { ActionIcon, Button, CopyButton, Group, Modal, Text } from "@mantine/core";
import type { ButtonProps } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import type { LucideIcon } from "lucide-react";
import { Link } from "wouter";

import { useAct } from "@/api/acts";
import { t } from "@/language";

export function LinkButton(props: ButtonProps & { href: string }) {
  return <Button component={Link} variant="default" {...props} />;
}

/** A button that makes one request. */
export function ActButton({
  act,
  say,
  done,
  ...props
}: ButtonProps & { act: () => Promise<object>; say?: string; done?: () => void }) {
  const acting = useAct(act, { say, done });
  return <Button variant="default" loading={acting.isPending} onClick={() => acting.mutate()} {...props} />;
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}) {
  return (
    <ActionIcon aria-label={label} title={label} {...rest}>
      <Icon />
    </ActionIcon>
  );
}

export function CopyIcon({ text }: { text: string }) {
  if (!isSecureContext) return null; // browsers give no clipboard to a page on plain HTTP
  return (
    <CopyButton value={text}>
      {({ copied, copy }) => (
        <IconButton
          icon={copied ? Check : Copy}
          label={copied ? t("button-copied") : t("button-copy")}
          onClick={copy}
        />
      )}
    </CopyButton>
  );
}

interface ConfirmProps {
  label: string;
  /** With an icon, the label is only its name. */
  icon?: LucideIcon;
  question: string;
  consequence: string;
  act: () => Promise<object>;
  done?: () => void;
}

/** An act that cannot be taken back, behind a question. */
export function Confirmed({ label, icon, question, consequence, act, done }: ConfirmProps) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      {icon ? (
        <IconButton icon={icon} label={label} onClick={open} />
      ) : (
        <Button variant="default" onClick={open}>
          {label}
        </Button>
      )}
      <Modal opened={opened} onClose={close} title={question} size={440} zIndex={300}>
        <Text c="dimmed">{consequence}</Text>
        <Group justify="end" gap="xs" mt="lg">
          <Button variant="default" onClick={close} data-autofocus>
            {t("button-cancel")}
          </Button>
          <ActButton
            variant="filled"
            color="red"
            act={act}
            done={() => {
              close();
              done?.();
            }}
          >
            {label}
          </ActButton>
        </Group>
      </Modal>
    </>
  );
}
