import { Button, Loader } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";

import { isProblem, Problem } from "@/api/client";
import { t } from "@/language";
import { LinkButton } from "@/ui/buttons";
import { Failure, Notice } from "@/ui/Notice";

import type { Attempt, Publishing } from "./publishing";

const UNNOTICED_MS = 400;

const WAITS = {
  review: t(
    "Reading what customers would be told differently. With a judging model, this can take 90 seconds.",
    "正在查看顾客听到的说法会有哪些变化。使用评判模型时，最长需要 90 秒。",
  ),
  indexing: t(
    "Waiting for articles to be indexed, so that no edit is left out. Keep this page open.",
    "正在等待文章索引完成，以免遗漏改动。请不要离开此页。",
  ),
};

/** What a publish or a check is waiting for, or why it did not start and the way on. */
export function PublishingStatus({ of: { attempt, waitingFor, stop } }: { of: Publishing }) {
  const [wait] = useDebouncedValue(waitingFor, UNNOTICED_MS);
  const { error, variables: last } = attempt;
  if (attempt.isPending && wait)
    return (
      <div className="notice" data-tone="info" role="status">
        <Loader size={16} color="var(--info)" />
        <div className="wide">{WAITS[wait]}</div>
        <Button variant="default" onClick={stop}>
          {t("Cancel", "取消")}
        </Button>
      </div>
    );
  if (!error || !last) return null;

  const again = (label: string, changes: Partial<Attempt>) => (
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
            <LinkButton href="/knowledge?status=failed">{t("See which", "查看文章")}</LinkButton>
            {again(t("Go on without those edits", "不含这些改动，继续"), {
              selection: { ...last.selection, accept_omissions: true },
            })}
          </>
        }
      >
        {t(
          "Some edited articles could not be indexed. If you go on, they stay as they are in the live version.",
          "有些修改过的文章未能完成索引。如果继续，它们将保持线上版本的内容。",
        )}
      </Notice>
    );
  // A refusal would only come again. After anything else the run reads the edit itself, and holds on its facts.
  const skippable = !last.confirmed && !(error instanceof Problem && error.status < 500);
  return (
    <Failure
      error={error}
      action={skippable && again(t("Go on, and see the facts afterwards", "先继续，之后再看事实"), { confirmed: [] })}
    />
  );
}
