import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";

import { t } from "@/language";
import { explain } from "@/language/problems";

import { dataOf, queries } from "./client";

interface Afterwards<Reply, Input> {
  done?: (reply: Reply, input: Input) => void;
  /** A toast on success. */
  say?: string;
  /** The caller shows the error, so there is no toast. */
  ownError?: boolean;
}

/** A request that changes something. Whatever is on screen is read again afterwards. */
export function useAct<Reply, Input = void>(
  act: (input: Input) => Promise<{ data?: Reply }>,
  { done, say, ownError }: Afterwards<NoInfer<Reply>, NoInfer<Input>> = {},
) {
  return useMutation({
    mutationFn: (input: Input) => dataOf(act(input)),
    onSuccess(reply, input) {
      done?.(reply, input);
      if (say) tell(say);
    },
    onError(error) {
      if (!ownError) complain(error);
    },
    // Later, so that a page that `done` has left does not ask for what was just deleted.
    onSettled: () => void setTimeout(refresh),
  });
}

export function refresh(): void {
  queries.removeQueries({ type: "inactive" }); // or another page would open on what is no longer true
  void queries.invalidateQueries();
}

const closeButtonProps = { "aria-label": t("Close", "关闭") };

export function tell(message: string): void {
  notifications.show({ message, role: "status", autoClose: 2500, closeButtonProps });
}

export function complain(error: unknown): void {
  notifications.show({ message: explain(error), color: "red", autoClose: 10_000, closeButtonProps });
}
