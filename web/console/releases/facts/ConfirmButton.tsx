import { Button } from "@mantine/core";
import { Rocket } from "lucide-react";

import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { digits } from "@/language/formats";
import { Hint } from "@/ui/texts";

import { usePlan } from "../plan";

interface Props {
  /** Those that wait for confirmation, all of which the page lists. */
  facts: Api<"Fact">[];
  checking?: boolean;
  /** What it says with nothing to confirm, if not the usual. */
  label?: string;
  loading?: boolean;
  confirm: (ids: string[]) => void;
}

/** One click confirms them all, once each risky one has its own tick. A check may leave those unticked. */
export function ConfirmButton({ facts, checking, label, loading, confirm }: Props) {
  const ticked = new Set(usePlan().plan.ticked);
  const ids = facts.filter((fact) => !fact.needs_own_confirmation || ticked.has(fact.id)).map(({ id }) => id);
  const unticked = facts.length - ids.length;
  const count = checking ? ids.length : facts.length;
  const those = counted(count, "fact", "facts", "项事实");
  const [alone, confirming] = checking
    ? [t("Check the draft", "检查草稿"), t(`Confirm ${those} and check`, `确认 ${those}并检查`)]
    : [t("Publish to customers", "发布给顾客"), t(`Confirm ${those} and publish`, `确认 ${those}并发布`)];
  return (
    <>
      {unticked > 0 && (
        <Hint>
          {t(
            unticked === 1 ? "1 needs its own tick" : `${digits(unticked)} need their own ticks`,
            `还有 ${digits(unticked)} 项需单独勾选`,
          )}
        </Hint>
      )}
      <Button
        leftSection={!checking && <Rocket />}
        loading={loading}
        disabled={!checking && unticked > 0}
        onClick={() => confirm(ids)}
      >
        {count ? confirming : (label ?? alone)}
      </Button>
    </>
  );
}
