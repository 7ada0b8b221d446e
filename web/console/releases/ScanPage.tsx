import "./releases.css";

import { CircleCheck } from "lucide-react";

import { t } from "@/language";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";

import { useCheck } from "./evaluations";
import { RELEASES } from "./labels";
import { VerdictCard } from "./VerdictCard";
import { Conflicts, Duplicates } from "./warnings";

/** A check that was asked for its conflicts and near-duplicates alone. */
export function ScanPage({ id }: { id: string }) {
  return (
    <Page back={RELEASES} title={t("scan-title")} hint={t("scan-hint")}>
      <Loaded query={useCheck(id)}>
        {(check) =>
          !check.verdict || check.status === "failed" ? (
            <VerdictCard evaluation={check} />
          ) : check.verdict.conflicts.length + check.verdict.duplicate_count > 0 ? (
            <>
              <Conflicts of={check.verdict} />
              <Duplicates of={check.verdict} />
            </>
          ) : (
            <Card flush>
              <Empty icon={CircleCheck} title={t("scan-empty")} />
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
