import { Group, Stack, Text } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export function Empty({
  icon: Icon,
  title,
  action,
  children,
}: {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <Stack align="center" ta="center" gap={4} px="md" py={32}>
      <span className="icon-badge" data-tone="plain">
        <Icon />
      </span>
      <Text fw={600} mt={6}>
        {title}
      </Text>
      {children && (
        <Text c="dimmed" size="sm" maw={440}>
          {children}
        </Text>
      )}
      {action && (
        <Group mt="sm" gap="xs" justify="center">
          {action}
        </Group>
      )}
    </Stack>
  );
}
