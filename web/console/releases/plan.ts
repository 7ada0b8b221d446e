/** What an admin has decided about the next publish. It outlasts a block, and ends with a version that goes live. */

import { useEffect } from "react";

import type { Api } from "@/api/client";
import { useWorkspace } from "@/api/common";
import { useKept } from "@/editing/kept";

type Item = Api<"Item">;

export interface Selection {
  /** Names the draft that the admin was shown. */
  draft: string | null;
  leave_out: Item[];
  intended: Api<"Intent-Input">[];
  accept_omissions?: boolean;
}

export interface Check {
  id: string;
  /** What it was asked, which it does not tell itself. None: a scan for conflicts, which leads to no publish. */
  selection?: Selection;
}

export interface Plan extends Pick<Selection, "leave_out" | "intended"> {
  note: string;
  /** The ids of facts that were given their own tick. An id names exact texts, so a tick covers no later edit. */
  ticked: string[];
  /** The last version that was requested with it. */
  tried?: number;
  /** The last one that was started. */
  check?: Check;
}

const BLANK: Plan = { note: "", leave_out: [], intended: [], ticked: [] };

export const itemOf = ({ kind, id }: Item): Item => ({ kind, id });
export const keyOf = ({ kind, id }: Item) => `${kind}:${id}`;
export const findIn = <T extends Item>(items: T[], item: Item) => items.find((each) => keyOf(each) === keyOf(item));
export const without = <T extends Item>(items: T[], ...gone: Item[]) => items.filter((each) => !findIn(gone, each));

/** The mark on this change, unless it was given for another text. */
export function intentFor(change: Api<"Change">, { intended }: Plan) {
  const intent = findIn(intended, change);
  return intent?.digest === change.digest ? intent : undefined;
}

export function usePlan() {
  const live = useWorkspace().data?.live_version ?? 0;
  const [kept, keep] = useKept<Plan>("plan", { unsaved: false });
  const ended = kept?.tried !== undefined && kept.tried <= live;
  useEffect(() => {
    if (ended) keep(undefined); // or a rollback would bring it back
  });
  const plan = ended ? BLANK : { ...BLANK, ...kept };
  const replan = (changes: Partial<Plan>) => keep({ ...plan, ...changes });
  const forget = (...items: Item[]) =>
    replan({ leave_out: without(plan.leave_out, ...items), intended: without(plan.intended, ...items) });
  return { plan, replan, forget };
}
