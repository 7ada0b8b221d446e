/** Puts a widget on the page. The script tag and the console's test chat both come through here. */

import { ApiError, Client, isRetryable } from "./client";
import { Conversation } from "./conversation";
import { subjectOf } from "./identity";
import type { Options, Widget } from "./options";
import { Panel, PREFERS_DARK } from "./panel";
import { StoredValue } from "./storage";
import { Translator } from "./texts";

const FILLS_THE_SCREEN = "(max-width: 520px), (max-height: 480px)";

export function mount(given: Options): Widget {
  const options = { ...given };
  const { container } = options;
  const lifetime = new AbortController();
  const wasOpen = new StoredValue<boolean>("sessionStorage", container ? undefined : options.key);
  // On a phone, a window that opened by itself would hide the page that the visitor went to.
  let open = Boolean(container) || (wasOpen.read() === true && !matchMedia(FILLS_THE_SCREEN).matches);
  let conversation = new Conversation(options, draw);
  const translator = new Translator(options, draw);

  function draw(): void {
    if (lifetime.signal.aborted) return;
    const { status } = conversation;
    if (open && !document.hidden) conversation.markSeen();
    conversation.listen(!document.hidden && (open || status === "waiting" || status === "staff"));
    panel.show(conversation, options, open, translator);
    void translator.update();
  }

  function setOpen(wanted: boolean): void {
    open = wanted || Boolean(container);
    wasOpen.write(open || undefined);
    draw();
    panel.scrollToEnd();
    panel.focus(open);
  }

  function restart(): void {
    conversation.close(true);
    conversation = new Conversation(options, draw);
    draw();
  }

  const widget: Widget = {
    open: setOpen.bind(null, true),
    close: setOpen.bind(null, false),
    send(text) {
      if (text.trim()) conversation.send(text.trim());
      panel.scrollToEnd();
    },
    newConversation() {
      restart();
      if (!options.test) panel.focus(open);
    },
    update(changes) {
      const before = visitorKey(options);
      Object.assign(options, changes);
      if (visitorKey(options) === before) draw();
      else restart();
    },
    destroy() {
      lifetime.abort();
      conversation.close(false);
      panel.host.remove();
    },
  };

  function attach(): void {
    if (lifetime.signal.aborted) return;
    (container ?? document.body).append(panel.host);
    draw();
    panel.scrollToEnd();
  }

  const panel = new Panel(widget, Boolean(container), lifetime.signal);
  document.addEventListener("visibilitychange", draw, { signal: lifetime.signal });
  matchMedia(PREFERS_DARK).addEventListener("change", draw, { signal: lifetime.signal });
  window.addEventListener("storage", () => conversation.adopt(), { signal: lifetime.signal });
  void Promise.all([Boolean(options.test) || isAllowed(options), translator.update()]).then(([allowed]) => {
    if (allowed) attach();
    else widget.destroy();
  });
  return widget;
}

function visitorKey({ identity, test }: Options): unknown {
  if (test) return `${test.workspace} ${test.customerId ?? ""}`;
  return typeof identity === "function" ? identity : subjectOf(identity);
}

/** A wrong key or a site that is not allowed gets no widget, and its developer gets the reason. */
async function isAllowed(options: Options): Promise<boolean> {
  try {
    await new Client(options).check();
  } catch (error) {
    if (error instanceof ApiError && !isRetryable(error)) {
      console.error(`Greenroom: ${error.message}`);
      return false;
    }
  }
  return true;
}
