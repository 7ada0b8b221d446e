/** Asks before a conversation is left: the visitor cannot get back to it, and staff may be about to answer. */

import { button, element } from "./dom";
import type { Translate } from "./texts";

export class Parting {
  readonly root = element("div", { class: "parting", role: "group", hidden: "" });
  readonly #question = element("div");
  readonly #leave: HTMLElement;
  readonly #stay: HTMLElement;

  constructor(leave: () => void, stay: () => void) {
    const choice = (className: string, chosen: () => void) =>
      button(className, () => {
        this.root.hidden = true;
        chosen();
      });
    this.#leave = choice("primary", leave);
    this.#stay = choice("", stay);
    this.root.append(this.#question, element("div", { class: "offer" }, this.#leave, this.#stay));
  }

  ask(): void {
    this.root.hidden = false;
    this.#stay.focus();
  }

  translate(t: Translate): void {
    this.root.setAttribute("aria-label", t("restart-question"));
    this.#question.textContent = t("restart-question");
    this.#leave.textContent = t("restart-confirm");
    this.#stay.textContent = t("restart-cancel");
  }
}
