/** The facts of a review or a verdict. */

import type { ReactNode } from "react";

import type { Api } from "@/api/client";
import { t } from "@/language";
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
  /** None: the facts are history, and cannot be edited or undone. */
  undoing?: { undone: Api<"Item">[]; add: (items: Api<"Item">[]) => void };
  foot?: ReactNode;
}

export function UnconfirmedFacts({ facts, hold, tickable, undoing, foot }: Props) {
  if (!facts.length) return null;
  const state = tickable ? "open" : hold ? "unconfirmed" : "shown";
  return (
    <Card flush title={t("facts-title")} hint={t(`facts-hint.${state}`, { count: facts.length })} foot={foot}>
      <FactList facts={facts}>
        {(fact) => (
          <FactRow
            key={fact.id}
            fact={fact}
            tickable={tickable}
            actions={
              undoing &&
              (findIn(undoing.undone, fact.cause) ? (
                <Pill tone="good">{t("undo-not-in-draft")}</Pill>
              ) : (
                <FactActions fact={fact} undone={undoing.add} />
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
    <Card flush title={t("facts-confirmed", { count: facts.length })}>
      <FactList facts={facts}>
        {(fact) => <ConfirmedRow key={fact.id} fact={fact} startsOpen={open && facts.length <= FEW_CHANGES} />}
      </FactList>
    </Card>
  );
}
