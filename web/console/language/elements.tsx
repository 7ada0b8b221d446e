import { Fragment } from "react";
import type { ReactNode } from "react";

/** A message whose variables are elements, such as links, wherever the language puts them. */
export function withElements<Name extends string>(
  elements: Record<Name, ReactNode>,
  format: (variables: Record<Name, string>) => string,
): ReactNode {
  const markers = Object.fromEntries(Object.keys(elements).map((name) => [name, `\0${name}\0`]));
  return format(markers as Record<Name, string>)
    .split("\0")
    .map((part, at) => <Fragment key={at}>{at % 2 ? elements[part as Name] : part}</Fragment>);
}
