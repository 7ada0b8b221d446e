import { Text } from "@mantine/core";
import type { ReactNode } from "react";

import { ago, moment } from "@/language/formats";

export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}

/** The main part of a row: a name, over one quiet line. */
export function Titled({ title, children }: { title: ReactNode; children?: ReactNode }) {
  return (
    <div className="grow">
      <Text fw={500} size="sm" truncate>
        {title}
      </Text>
      {children && (
        <Text size="xs" c="dimmed" truncate>
          {children}
        </Text>
      )}
    </div>
  );
}

export function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <div className="eyebrow">{name}</div>
      <Text component="div" size="sm">
        {children}
      </Text>
    </div>
  );
}

export function Ago({ at }: { at: string }) {
  return (
    <time dateTime={at} title={moment(at)} style={{ whiteSpace: "nowrap" }}>
      {ago(at)}
    </time>
  );
}
