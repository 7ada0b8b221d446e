import { Button, Group, NativeSelect } from "@mantine/core";
import type { ReactNode } from "react";

import { submitHandler } from "@/editing/forms";
import { t } from "@/language";
import { optionsOf, ROLES } from "@/language/names";

export type Role = keyof typeof ROLES;

interface Props {
  mutation: { mutate: (form: HTMLFormElement) => void; isPending: boolean };
  label: string;
  /** The input that says who gets the role. */
  children: ReactNode;
}

/** Gives somebody, or a key, a role. */
export function RoleForm({ mutation, label, children }: Props) {
  return (
    <form onSubmit={submitHandler(mutation.mutate)}>
      <Group gap="xs" align="end">
        {children}
        <NativeSelect name="role" label={t("field-role")} defaultValue="agent" data={optionsOf(ROLES)} />
        <Button type="submit" h={36} loading={mutation.isPending}>
          {label}
        </Button>
      </Group>
    </form>
  );
}
