import { Anchor, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

import { reloadAt } from "@/editing/kept";
import { chooseLanguage, language, t } from "@/language";

export const OTHER_LANGUAGE = t("简体中文", "English");

export function switchLanguage(): void {
  chooseLanguage(language === "zh" ? "en" : "zh");
  reloadAt();
}

/** The frame of the pages that come before the console. */
export function Doorway({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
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
      <Anchor component="button" c="dimmed" size="sm" onClick={switchLanguage}>
        {OTHER_LANGUAGE}
      </Anchor>
    </Stack>
  );
}
