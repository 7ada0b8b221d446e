/** What an admin has decided about the next publish. It outlasts a block, and ends with a version that goes live. */

import type { Api } from "@/api/client";
import { useWorkspace } from "@/api/common";
import { useKept } from "@/editing/kept";

type Item = Api<"Item">;

export interface Plan {
  note: string;
  leave_out: Item[];
  intended: Api<"Intent-Input">[];
  /** The last version that was requested with it. */
  tried?: number;
}

const BLANK: Plan = { note: "", leave_out: [], intended: [] };

export const itemOf = ({ kind, id }: Item): Item => ({ kind, id });
export const keyOf = ({ kind, id }: Item) => `${kind}:${id}`;
export const findIn = <T extends Item>(items: T[], item: Item) => items.find((each) => keyOf(each) === keyOf(item));
export const without = <T extends Item>(items: T[], ...gone: Item[]) => items.filter((each) => !findIn(gone, each));

export function usePlan() {
  const live = useWorkspace().data?.live_version ?? 0;
  const [kept = BLANK, keep] = useKept<Plan>("plan", { unsaved: false });
  const plan = kept.tried && kept.tried <= live ? BLANK : kept;
  const replan = (changes: Partial<Plan>) => keep({ ...plan, ...changes });
  const forget = (item: Item) =>
    replan({ leave_out: without(plan.leave_out, item), intended: without(plan.intended, item) });
  return { plan, replan, forget };
}
