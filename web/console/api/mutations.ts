import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";

import { t } from "@/language";
import { errorMessage } from "@/language/problems";

import { dataOf, queryClient } from "./client";
import { sleep } from "./events";

interface MutationOptions<Reply, Input> {
  done?: (reply: Reply, input: Input) => void;
  /** A toast on success. */
  successMessage?: string;
  /** The caller shows the error, so there is no toast. */
  inlineError?: boolean;
}

/** A request that changes something. It is pending until whatever is on screen has been read again. */
export function useApiMutation<Reply, Input = void>(
  request: (input: Input) => Promise<{ data?: Reply }>,
  { done, successMessage, inlineError }: MutationOptions<NoInfer<Reply>, NoInfer<Input>> = {},
) {
  return useMutation({
    mutationFn: (input: Input) => dataOf(request(input)),
    async onSuccess(reply, input) {
      done?.(reply, input);
      if (successMessage) showSuccess(successMessage);
      await sleep(0); // so that a page that `done` has left does not ask for what was just deleted
      await refetchAll();
    },
    onError(error) {
      if (!inlineError) showError(error);
      refresh();
    },
  });
}

export const refresh = () => void refetchAll();

async function refetchAll(): Promise<void> {
  queryClient.removeQueries({ type: "inactive" }); // or another page would open on what is no longer true
  // Invalidating would let a first fetch run on, with a reply from before the change.
  await queryClient.cancelQueries({ predicate: ({ state }) => state.data === undefined });
  await queryClient.invalidateQueries();
}

const closeButtonProps = { "aria-label": t("button-close") };

export function showSuccess(message: string): void {
  notifications.show({ message, role: "status", autoClose: 2500, closeButtonProps });
}

export function showError(error: unknown): void {
  notifications.show({ message: errorMessage(error), color: "red", autoClose: 10_000, closeButtonProps });
}
