/** The facts of a review or a verdict. */

import type { ReactNode } from "react";

import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { Card } from "@/ui/Card";
import { Pill } from "@/ui/Pill";

import { FEW_CHANGES } from "../changes";
import { findIn } from "../plan";
import { FactActions } from "./FactActions";
import { FactList } from "./FactList";
import { ConfirmedRow, FactRow } from "./FactRow";

type Fact = Api<"Fact">;

export const unconfirmed = (facts: Fact[]) => facts.filter((fact) => !fact.confirmed);

interface Props {
  facts: Fact[];
  /** They hold the release until they are confirmed. */
  hold: boolean;
  /** They can be confirmed here and now. */
  tickable: boolean;
  /** None: the facts are history, and nothing is offered to mend them. */
  mending?: { undone: Api<"Item">[]; add: (items: Api<"Item">[]) => void };
  foot?: ReactNode;
}

export function UnconfirmedFacts({ facts, hold, tickable, mending, foot }: Props) {
  if (!facts.length) return null;
  const hint = tickable
    ? t(", the riskiest first. Confirm what you mean, and fix the rest.", "，风险高的在前。无误请确认，有误请修改。")
    : hold
      ? t(", not confirmed.", "，未经确认。")
      : t(", shown only. The gate’s settings ask for no confirmation.", "，仅供查看。按评测设置无需确认。");
  return (
    <Card
      flush
      title={t("What customers would be told differently", "顾客听到的说法会有这些变化")}
      hint={counted(facts.length, "fact", "facts", "项事实") + hint}
      foot={foot}
    >
      <FactList facts={facts}>
        {(fact) => (
          <FactRow
            key={fact.id}
            fact={fact}
            tickable={tickable}
            actions={
              mending &&
              (findIn(mending.undone, fact.cause) ? (
                <Pill tone="good">{t("No longer in the draft", "草稿中已没有这项改动")}</Pill>
              ) : (
                <FactActions fact={fact} undone={mending.add} />
              ))
            }
          />
        )}
      </FactList>
    </Card>
  );
}

export function ConfirmedFacts({ among, open = false }: { among: Fact[]; open?: boolean }) {
  const facts = among.filter((fact) => fact.confirmed);
  if (!facts.length) return null;
  return (
    <Card flush title={counted(facts.length, "confirmed fact", "confirmed facts", "项事实已确认")}>
      <FactList facts={facts}>
        {(fact) => <ConfirmedRow key={fact.id} fact={fact} startsOpen={open && facts.length <= FEW_CHANGES} />}
      </FactList>
    </Card>
  );
}
