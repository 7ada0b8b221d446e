/** Why a fact is listed, in plain words. */

import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { digits, listed } from "@/language/formats";
import type { Toned } from "@/ui/Pill";

import { titleOf } from "../words";

type Fact = Api<"Fact">;

const MOST_NAMED = 3;

export const DIFFERENCES: Record<Fact["difference"], string> = {
  value: t("A value changes", "数值有变"),
  link: t("A link changes", "链接有变"),
  reversed: t("The meaning is reversed", "意思反了"),
  order: t("The steps change order", "步骤顺序有变"),
  condition: t("A condition changes", "条件有变"),
  term: t("A term is replaced", "用词被替换"),
  statement_removed: t("No longer said", "不再提到"),
  item_removed: t("Removed altogether", "整篇删除"),
  rewritten: t("May no longer say the same", "改写后意思可能不同"),
  contradiction: t("At odds with another text", "与其他内容矛盾"),
  left_behind: t("Another text was not updated", "其他内容没有同步修改"),
  not_judged: t("The judging model gave no verdict", "评判模型没有给出结论"),
};

const RISKS: Record<NonNullable<Fact["risk"]>, string> = {
  implausible: t("Looks like a slip", "疑似笔误"),
  new_host: t("Leads to a new site", "指向从未用过的网站"),
};

const TICKS = {
  implausible: t("The new value is right", "新数值没有错"),
  new_host: t("The new link is right", "新链接没有错"),
  conflict: t("Both texts are right", "两处说法都没有错"),
};

export const tickLabel = ({ risk }: Fact) => TICKS[risk ?? "conflict"];

export function reasonOf({ difference, risk, needs_own_confirmation }: Fact): Toned {
  return [needs_own_confirmation ? "bad" : "warn", risk ? RISKS[risk] : DIFFERENCES[difference]];
}

export const placeOf = ({ cause, heading }: Fact) =>
  heading && heading !== cause.title ? `${titleOf(cause)} › ${heading}` : titleOf(cause);

/** How far it reaches. */
export function remarksOn({ times_asked, also_in, item_count }: Fact): string {
  const named = also_in.slice(0, MOST_NAMED).map((each) => `“${titleOf(each)}”`);
  const unnamed = item_count - 1 - named.length;
  const others = listed(unnamed > 0 ? [...named, counted(unnamed, "other", "others", "处其他内容")] : named);
  const remarks = [
    item_count > 1 && t(`The same in ${others}.`, `${others}也是如此。`),
    times_asked > 0 &&
      t(
        `Customers were answered from this ${times_asked === 1 ? "once" : `${digits(times_asked)} times`}.`,
        `曾用它回答顾客 ${digits(times_asked)} 次。`,
      ),
  ];
  return remarks.filter(Boolean).join(t(" ", ""));
}
