import "./releases.css";

import { CircleCheck } from "lucide-react";

import { t } from "@/language";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";

import { useCheck } from "./evaluations";
import { Conflicts, Duplicates } from "./LooseEnds";
import { VerdictCard } from "./VerdictCard";
import { RELEASES } from "./words";

/** A check that was asked for its conflicts and near-duplicates alone. */
export function ScanPage({ id }: { id: string }) {
  return (
    <Page
      back={RELEASES}
      title={t("Conflicts in all knowledge", "整个知识库的矛盾")}
      hint={t("Where the draft is at odds with itself, or repeats itself.", "草稿中相互矛盾或重复的内容。")}
    >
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
              <Empty
                icon={CircleCheck}
                title={t("No conflicts or near-duplicates were found", "没有发现矛盾或几乎相同的文章")}
              />
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}
