import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";

import { t } from "@/language";
import { explain } from "@/language/problems";

import { dataOf, queries } from "./client";
import { pause } from "./feeds";

interface Afterwards<Reply, Input> {
  done?: (reply: Reply, input: Input) => void;
  /** A toast on success. */
  say?: string;
  /** The caller shows the error, so there is no toast. */
  ownError?: boolean;
}

/** A request that changes something. It is pending until whatever is on screen has been read again. */
export function useAct<Reply, Input = void>(
  act: (input: Input) => Promise<{ data?: Reply }>,
  { done, say, ownError }: Afterwards<NoInfer<Reply>, NoInfer<Input>> = {},
) {
  return useMutation({
    mutationFn: (input: Input) => dataOf(act(input)),
    async onSuccess(reply, input) {
      done?.(reply, input);
      if (say) tell(say);
      await pause(0); // so that a page that `done` has left does not ask for what was just deleted
      await readAgain();
    },
    onError(error) {
      if (!ownError) complain(error);
      refresh();
    },
  });
}

export const refresh = () => void readAgain();

async function readAgain(): Promise<void> {
  queries.removeQueries({ type: "inactive" }); // or another page would open on what is no longer true
  // Invalidating would let a first reading run on, with an answer from before the act.
  await queries.cancelQueries({ predicate: ({ state }) => state.data === undefined });
  await queries.invalidateQueries();
}

const closeButtonProps = { "aria-label": t("button-close") };

export function tell(message: string): void {
  notifications.show({ message, role: "status", autoClose: 2500, closeButtonProps });
}

export function complain(error: unknown): void {
  notifications.show({ message: explain(error), color: "red", autoClose: 10_000, closeButtonProps });
}
