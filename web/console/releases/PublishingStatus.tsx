import { Button, Loader } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";

import { isProblem, Problem } from "@/api/client";
import { t } from "@/language";
import { LinkButton } from "@/ui/buttons";
import { ErrorNotice, Notice } from "@/ui/Notice";

import type { Publishing, PublishRequest } from "./publishing";

const SHOW_AFTER_MS = 400;

/** What a publish or a check is waiting for, or why it did not start and the way on. */
export function PublishingStatus({ of: { attempt, waitingFor, stop } }: { of: Publishing }) {
  const [wait] = useDebouncedValue(waitingFor, SHOW_AFTER_MS);
  const { error, variables: last } = attempt;
  if (attempt.isPending && wait)
    return (
      <div className="notice" data-tone="info" role="status">
        <Loader size={16} color="var(--info)" />
        <div className="wide">{t(`publishing-waiting.${wait}`)}</div>
        <Button variant="default" onClick={stop}>
          {t("button-cancel")}
        </Button>
      </div>
    );
  if (!error || !last) return null;

  const retryButton = (label: string, changes: Partial<PublishRequest>) => (
    <Button variant="default" onClick={() => attempt.mutate({ ...last, ...changes })}>
      {label}
    </Button>
  );
  if (isProblem(error, "knowledge_not_ready"))
    return (
      <Notice
        tone="bad"
        action={
          <>
            <LinkButton href="/knowledge?status=failed">{t("publishing-see-not-indexed")}</LinkButton>
            {retryButton(t("publishing-skip-not-indexed"), {
              selection: { ...last.selection, accept_omissions: true },
            })}
          </>
        }
      >
        {t("publishing-not-indexed")}
      </Notice>
    );
  // A refusal would only come again. After anything else the run reads the edit itself, and holds on its facts.
  const skippable = !last.confirmed && !(error instanceof Problem && error.status < 500);
  return (
    <ErrorNotice error={error} action={skippable && retryButton(t("publishing-skip-review"), { confirmed: [] })} />
  );
}
