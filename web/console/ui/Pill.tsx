import type { ReactNode } from "react";

export type Tone = "good" | "bad" | "warn" | "info" | "plain";
export type StatusLabel = [tone: Tone, label: string];

export function Pill({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="pill" data-tone={tone}>
      {children}
    </span>
  );
}

export function Status({ is: [tone, label] }: { is: StatusLabel }) {
  return <Pill tone={tone}>{label}</Pill>;
}
