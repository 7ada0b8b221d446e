import { Code, Modal, Stack } from "@mantine/core";

import { CopyIcon } from "./buttons";
import { Notice } from "./Notice";

export function Copyable({ text }: { text: string }) {
  return (
    <div className="line">
      <Code block className="grow lines" style={{ userSelect: "all" }}>
        {text}
      </Code>
      <CopyIcon text={text} />
    </div>
  );
}

export function SecretDialog({
  title,
  secret,
  advice,
  close,
}: {
  title: string;
  secret: string | undefined;
  advice: string;
  close: () => void;
}) {
  return (
    <Modal opened={Boolean(secret)} onClose={close} title={title} closeOnClickOutside={false}>
      <Stack>
        <Copyable text={secret ?? ""} />
        <Notice tone="warn">{advice}</Notice>
      </Stack>
    </Modal>
  );
}
