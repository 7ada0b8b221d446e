import { Stack, UnstyledButton } from "@mantine/core";
import { ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { ReactNode } from "react";

interface Props {
  summary: ReactNode;
  /** Controls on either side of the summary. */
  before?: ReactNode;
  after?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A row that opens. What is inside is not drawn until then. */
export function ExpandableRow({ summary, before, after, startsOpen = false, children }: Props) {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div className="row" data-stacked>
      <div className="line">
        {before}
        <UnstyledButton className="grow line" aria-expanded={open} onClick={() => setOpen(!open)}>
          {summary}
          {open ? <ChevronDown opacity={0.6} /> : <ChevronRight opacity={0.6} />}
        </UnstyledButton>
        {after}
      </div>
      {open && (
        <Stack gap={10} mt={10} mb={4}>
          {children}
        </Stack>
      )}
    </div>
  );
}
