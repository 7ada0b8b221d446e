import { Group, Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";

import { Hint } from "./texts";

interface Props {
  title?: string;
  hint?: ReactNode;
  actions?: ReactNode;
  /** The content is rows or a table, which bring their own padding. */
  flush?: boolean;
  foot?: ReactNode;
  children: ReactNode;
}

export function Card({ title, hint, actions, flush, foot, children }: Props) {
  return (
    <section className="card" aria-label={title}>
      {(title || actions) && (
        <div className="card-head">
          {title && (
            <div style={{ flex: "1 1 160px" }}>
              <Title order={2}>{title}</Title>
              {hint && <Hint>{hint}</Hint>}
            </div>
          )}
          {title && actions ? <Group gap="xs">{actions}</Group> : actions}
        </div>
      )}
      {flush ? (
        <div>{children}</div>
      ) : (
        <Stack className="card-body" gap="sm">
          {children}
        </Stack>
      )}
      {foot && <div className="card-foot">{foot}</div>}
    </section>
  );
}
