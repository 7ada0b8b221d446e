import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

import { errorMessage } from "@/language/problems";

import type { Tone } from "./Pill";

const ICONS = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, info: Info, plain: Info };

export function Notice({ tone = "info", action, children }: { tone?: Tone; action?: ReactNode; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="wide">{children}</div>
      {action}
    </div>
  );
}

export function ErrorNotice({ error, action }: { error: unknown; action?: ReactNode }) {
  return error ? (
    <Notice tone="bad" action={action}>
      {errorMessage(error)}
    </Notice>
  ) : null;
}
