import { Anchor, Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

import { otherLanguages, switchLanguage } from "@/language/choice";

/** The layout of the sign-in and join pages. */
export function AuthLayout({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  useDocumentTitle(title);
  return (
    <Stack component="main" maw={420} mx="auto" px="md" pt="12vh" pb="xl" align="center" gap="xs">
      <img src="/icon.svg" alt="" width={44} height={44} />
      <Title ta="center" mt="xs">
        {title}
      </Title>
      <Text c="dimmed" ta="center">
        {hint}
      </Text>
      <Stack className="card" w="100%" p="xl" my="sm">
        {children}
      </Stack>
      <Group justify="center">
        {otherLanguages.map(({ tag, name }) => (
          <Anchor key={tag} component="button" lang={tag} c="dimmed" size="sm" onClick={() => switchLanguage(tag)}>
            {name}
          </Anchor>
        ))}
      </Group>
    </Stack>
  );
}
