/** Asks before a new conversation begins: the visitor cannot get back to the old one, and staff may be about to answer. */

import { button, element } from "./dom";
import type { Translate } from "./texts";

export class RestartPrompt {
  readonly root = element("div", { class: "restart", role: "group", hidden: "" });
  readonly #question = element("div");
  readonly #confirm: HTMLElement;
  readonly #cancel: HTMLElement;

  constructor(confirm: () => void, cancel: () => void) {
    const choice = (className: string, chosen: () => void) =>
      button(className, () => {
        this.root.hidden = true;
        chosen();
      });
    this.#confirm = choice("primary", confirm);
    this.#cancel = choice("", cancel);
    this.root.append(this.#question, element("div", { class: "offer" }, this.#confirm, this.#cancel));
  }

  ask(): void {
    this.root.hidden = false;
    this.#cancel.focus();
  }

  translate(t: Translate): void {
    this.root.setAttribute("aria-label", t("restart-question"));
    this.#question.textContent = t("restart-question");
    this.#confirm.textContent = t("restart-confirm");
    this.#cancel.textContent = t("restart-cancel");
  }
}
