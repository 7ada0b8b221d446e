import { Button, Group } from "@mantine/core";
import type { ReactNode } from "react";

import { t } from "@/language";

interface Props {
  cancel: () => void;
  cancelLabel?: string;
  /** The button that goes ahead. */
  children: ReactNode;
}

/** Cancel has the focus, unless a field before it asks for that. */
export function DialogButtons({ cancel, cancelLabel = t("button-cancel"), children }: Props) {
  return (
    <Group justify="end" gap="xs">
      <Button variant="default" onClick={cancel} data-autofocus>
        {cancelLabel}
      </Button>
      {children}
    </Group>
  );
}
