/** What the API's codes are called on more than one page. */

import type { Api } from "@/api/client";
import type { Tone, Toned } from "@/ui/Pill";

import { names, t } from ".";
import type { CodeIn, Group } from ".";

export const ROLES = names("role");

export const PARTS: Record<Api<"Item">["kind"], string> = names("item-kind");

/** A code with no name here, such as a team's own question type, stands for itself. */
export function namer(known: Record<string, string>): (code: string) => string {
  return (code) => (Object.hasOwn(known, code) ? known[code]! : code);
}

export const reasonName = namer(names("handoff-reason") satisfies Record<NonNullable<Api<"Reply">["reason"]>, string>);

export const questionTypeName = namer(names("question-type"));
export const actionName = namer(names("action-name"));
export const modelName = namer({ "built-in": t("model-built-in"), none: t("model-none") });

/** The names of a group's codes, each with its colour. */
export function toned<Id extends Group>(id: Id, tones: Record<CodeIn<Id>, Tone>): Record<CodeIn<Id>, Toned> {
  const labels = names(id);
  const codes = Object.keys(tones) as CodeIn<Id>[];
  return Object.fromEntries(codes.map((code) => [code, [tones[code], labels[code]]])) as Record<CodeIn<Id>, Toned>;
}

export function optionsOf(labels: Record<string, string>) {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}
