import { Anchor, Group, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";

interface Props {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  back?: [href: string, label: string];
  tabs?: { href: string; label: string }[];
  narrow?: boolean;
  children: ReactNode;
}

/** On a phone the tabs scroll sideways. */
const reveal = (tab: HTMLElement | null) => void tab?.scrollIntoView({ block: "nearest", inline: "center" });

export function Page({ title, hint, actions, back, tabs, narrow, children }: Props) {
  const [path] = useLocation();
  useDocumentTitle(`${title} · Greenroom`);
  return (
    <Stack className="page" data-narrow={narrow}>
      <Group align="end" gap="xs" mb={4}>
        <div className="wide">
          {back && (
            <Anchor
              component={Link}
              href={back[0]}
              className="line"
              c="dimmed"
              size="sm"
              w="fit-content"
              ml={-4}
              mb={4}
              style={{ display: "flex", gap: 2 }}
            >
              <ChevronLeft />
              {back[1]}
            </Anchor>
          )}
          <Title>{title}</Title>
          {hint && (
            <Text c="dimmed" mt={2}>
              {hint}
            </Text>
          )}
        </div>
        {actions && (
          <Group align="end" gap="xs">
            {actions}
          </Group>
        )}
      </Group>
      {tabs && (
        <nav className="tabs" aria-label={title}>
          {tabs.map(({ href, label }) => (
            <Link
              key={href}
              href={href}
              ref={href === path ? reveal : undefined}
              aria-current={href === path ? "page" : undefined}
            >
              {label}
            </Link>
          ))}
        </nav>
      )}
      {children}
    </Stack>
  );
}
