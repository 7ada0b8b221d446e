import type { SyntheticEvent } from "react";

/** A form's submit handler. The page is not reloaded. */
export function submitHandler(handle: (form: HTMLFormElement) => unknown) {
  return (event: SyntheticEvent<HTMLFormElement>) => {
    event.preventDefault();
    handle(event.currentTarget);
  };
}

export function fieldsOf<Name extends string>(form: HTMLFormElement): Record<Name, string> {
  return Object.fromEntries(new FormData(form)) as Record<Name, string>;
}

/** An input's change handler. */
export function valueHandler(handle: (value: string) => void) {
  return (event: { currentTarget: { value: string } }) => handle(event.currentTarget.value);
}
