import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { useEditor } from "@/editing/editor";

export interface SectionProps {
  saved: Api<"SavedSettings">;
}

/** An editor of some of the settings: how to make a form of them, and a change of the form. */
export function useSection<Form extends object>(
  name: string,
  saved: Api<"SavedSettings">,
  read: (settings: Api<"SavedSettings">) => Form,
  write: (form: Form) => object,
) {
  return useEditor({
    key: `settings:${name}`,
    saved,
    form: (settings = saved) => read(settings),
    save: (form, header) => client.PATCH("/v1/settings", { params: { header }, body: write(form) }),
  });
}

/** What a number input holds: it is a string while empty or half typed. */
export type NumberValue = number | string;

export const orNull = (typed: NumberValue) => (typed === "" ? null : Number(typed));
