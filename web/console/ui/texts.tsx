import { Text } from "@mantine/core";
import type { ReactNode } from "react";

import { formatDateTime, formatRelativeTime } from "@/language/formats";

export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}

/** The main part of a row: a name, over one dimmed line. */
export function RowTitle({ title, children }: { title: ReactNode; children?: ReactNode }) {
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

export function LabelledValue({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <div className="eyebrow">{name}</div>
      <Text component="div" size="sm">
        {children}
      </Text>
    </div>
  );
}

export function RelativeTime({ at }: { at: string }) {
  return (
    <time dateTime={at} title={formatDateTime(at)} style={{ whiteSpace: "nowrap" }}>
      {formatRelativeTime(at)}
    </time>
  );
}
