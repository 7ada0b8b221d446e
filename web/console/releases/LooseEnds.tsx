/** What the gate points out, and does not block. */

import { Button, Text } from "@mantine/core";
import { Copy } from "lucide-react";
import { useState } from "react";

import type { Api } from "@/api/client";
import { usePolicies } from "@/api/common";
import { counted, t } from "@/language";
import { PARTS } from "@/language/names";
import { GoldenDialog } from "@/tests/GoldenDialog";
import { editorOf } from "@/ui/address";
import { LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Few } from "@/ui/Loaded";
import { Hint } from "@/ui/texts";

import { ChangeName } from "./changes";
import { FactList } from "./facts/FactList";
import { FactRow, ItemLink } from "./facts/FactRow";
import { keyOf } from "./plan";

interface Props {
  of: Api<"Review"> | Api<"Verdict">;
}

export function StaleValues({ of: { stale_values } }: Props) {
  if (!stale_values.length) return null;
  return (
    <Card
      flush
      title={counted(
        stale_values.length,
        "text still states an old value",
        "texts still state an old value",
        "处内容仍写着旧数值",
      )}
      hint={t(
        "Use the policy number there, or customers get two different answers.",
        "请改为引用政策数字，否则顾客会得到两种说法。",
      )}
    >
      <Few of={stale_values} step={5}>
        {(stale, at) => <StaleRow key={at} stale={stale} />}
      </Few>
    </Card>
  );
}

function StaleRow({ stale: { policy, item, title, excerpt } }: { stale: Api<"StaleValue"> }) {
  const label = usePolicies().data?.items.find(({ key }) => key === policy)?.label;
  return (
    <div className="row">
      <div className="grow">
        <Text size="sm">“{excerpt}”</Text>
        <Hint>{`${PARTS[item.kind]} “${title || item.id}” · ${label ?? ""} {{policy.${policy}}}`}</Hint>
      </div>
      <LinkButton href={editorOf(item)}>{t("Fix", "去修改")}</LinkButton>
    </div>
  );
}

export function Conflicts({ of: { conflicts } }: Props) {
  if (!conflicts.length) return null;
  return (
    <Card
      flush
      title={counted(conflicts.length, "conflict in the knowledge", "conflicts in the knowledge", "处知识相互矛盾")}
      hint={t("Customers may be told either. They do not block.", "顾客可能听到任意一种说法。不拦截发布。")}
    >
      <FactList facts={conflicts}>{(fact) => <FactRow key={fact.id} fact={fact} />}</FactList>
    </Card>
  );
}

export function Duplicates({ of: { duplicates, duplicate_count } }: Props) {
  if (!duplicate_count) return null;
  return (
    <Card
      flush
      title={counted(
        duplicate_count,
        "article nearly repeats another",
        "articles nearly repeat another",
        "篇文章与其他文章几乎相同",
      )}
      hint={t("Keep one, or a later edit may miss the other.", "建议只留一篇，否则今后修改时容易漏掉另一篇。")}
    >
      <Few of={duplicates} step={5}>
        {({ entry, other }) => (
          <div key={keyOf(entry) + keyOf(other)} className="row">
            <Copy opacity={0.6} />
            <Text size="sm" className="grow">
              <ItemLink item={entry} />
              {t(" and ", " 与 ")}
              <ItemLink item={other} />
            </Text>
          </div>
        )}
      </Few>
    </Card>
  );
}

export function Uncovered({ of: { uncovered, uncovered_count } }: Props) {
  const [testing, setTesting] = useState(false);
  if (!uncovered_count) return null;
  return (
    <Card
      flush
      title={counted(uncovered_count, "change is not covered", "changes are not covered", "项改动没有被覆盖")}
      hint={t("No answer in this run rested on them.", "这次评测中没有任何回答用到它们。")}
      actions={
        <Button variant="default" onClick={() => setTesting(true)}>
          {t("Add a golden question", "添加黄金问题")}
        </Button>
      }
    >
      <Few of={uncovered} step={4}>
        {(change) => (
          <div key={keyOf(change)} className="row">
            <ChangeName change={change} />
          </div>
        )}
      </Few>
      {testing && <GoldenDialog close={() => setTesting(false)} />}
    </Card>
  );
}
