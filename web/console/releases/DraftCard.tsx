import { Button, Checkbox, Group, Stack, TextInput } from "@mantine/core";
import { CircleCheck, Rocket } from "lucide-react";

import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { withValue } from "@/editing/forms";
import { counted, t } from "@/language";
import { editorOf } from "@/ui/address";
import { Confirmed, LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Pill } from "@/ui/Pill";
import { Hint } from "@/ui/texts";

import { useCauses } from "./causes";
import { ChangeRow, FEW_CHANGES, useDiff } from "./changes";
import { checkAddress } from "./evaluations";
import { IntendedButton } from "./IntendedButton";
import { findIn, intentFor, itemOf, keyOf, usePlan, without } from "./plan";
import { usePublishing } from "./publishing";
import type { Attempt } from "./publishing";
import { PublishingStatus } from "./PublishingStatus";
import { ReviewDialog } from "./ReviewDialog";
import { titleOf } from "./words";

export function DraftCard({ latest }: { latest: Api<"ListedRelease"> | undefined }) {
  const evaluating = latest?.status === "evaluating";
  const causes = useCauses(latest?.status === "blocked" ? latest.version : undefined);
  const diff = useDiff();
  const { plan, replan } = usePlan();
  const publishing = usePublishing();
  const { attempt } = publishing;
  const { total = 0, draft = null, base } = diff.first ?? {};

  // The plan may name a change that has been taken back since. The server drops a mark that is void.
  const inDraft = (item: Api<"Item">) => diff.query.hasNextPage || findIn(diff.items ?? [], item);
  const leave_out = plan.leave_out.filter(inDraft);
  const selection = { draft, leave_out, intended: without(plan.intended.filter(inDraft), ...leave_out) };
  const { data: review, variables: last, isPending: busy } = attempt;
  const starting = (purpose: Attempt["purpose"]) => ({
    loading: busy && last?.purpose === purpose,
    disabled: busy || diff.query.isFetching || total === leave_out.length || (evaluating && purpose === "publish"),
    // A first version has no facts to review.
    onClick: () => attempt.mutate({ purpose, selection, confirmed: base === null ? [] : undefined }),
  });

  const foot = (
    <Stack gap="xs">
      <PublishingStatus of={publishing} />
      <Group gap="xs" justify="end">
        <TextInput
          className="wide"
          aria-label={t("Note", "备注")}
          placeholder={t("What changed, and why? (optional)", "改了什么，为什么？（可选）")}
          maxLength={2000}
          readOnly={busy}
          value={plan.note}
          onChange={withValue((note) => replan({ note }))}
        />
        <Button h={36} variant="default" {...starting("check")}>
          {t("Check only", "仅检查")}
        </Button>
        <Button h={36} leftSection={<Rocket />} {...starting("publish")}>
          {t("Publish to customers", "发布给顾客")}
        </Button>
      </Group>
    </Stack>
  );
  const left = leave_out.length ? t(`, ${leave_out.length} left out`, `，其中 ${leave_out.length} 项暂不发布`) : "";
  const empty = (
    <Empty
      icon={CircleCheck}
      title={
        base === null
          ? t("There is nothing to publish yet", "还没有可发布的内容")
          : t("The draft is the same as the live version", "草稿与线上版本一致")
      }
      action={<LinkButton href="/knowledge">{t("Edit the knowledge", "编辑知识库")}</LinkButton>}
    >
      {t(
        "Changes to articles, skills, policy numbers and the profile gather here.",
        "对文章、技能、政策数字和助手形象的改动会汇总在这里。",
      )}
    </Empty>
  );
  return (
    <Card
      flush
      title={t("Unpublished changes", "未发布的改动")}
      hint={total > 0 && counted(total, "change", "changes", "项改动") + left}
      actions={plan.check && <LinkButton href={checkAddress(plan.check)}>{t("Last check", "上次检查")}</LinkButton>}
      foot={total > 0 && foot}
    >
      <div className="draft-changes" inert={busy}>
        <Paged pages={diff} empty={empty}>
          {(items) =>
            items.map((each) => (
              <DraftChange
                key={keyOf(each)}
                change={each}
                first={base === null}
                blocked={Boolean(findIn(causes, each))}
                startsOpen={total <= FEW_CHANGES && base !== null}
              />
            ))
          }
        </Paged>
      </div>
      {review && last && (
        <ReviewDialog
          review={review}
          checking={last.purpose === "check"}
          close={attempt.reset}
          goOn={(confirmed) => attempt.mutate({ ...last, confirmed })}
        />
      )}
    </Card>
  );
}

function DraftChange({
  change,
  first,
  blocked,
  startsOpen,
}: {
  change: Api<"ShownChange">;
  first: boolean;
  blocked: boolean;
  startsOpen: boolean;
}) {
  const { plan, replan, forget } = usePlan();
  const leftOut = Boolean(findIn(plan.leave_out, change));
  const intent = intentFor(change, plan);
  const title = titleOf(change);
  const include = (
    <Checkbox
      size="xs"
      aria-label={t(`Include ${title}`, `发布${title}`)}
      checked={!leftOut}
      onChange={() =>
        replan({ leave_out: leftOut ? without(plan.leave_out, change) : [...plan.leave_out, itemOf(change)] })
      }
    />
  );
  const mark = leftOut ? (
    <Pill>{t("Left out", "暂不发布")}</Pill>
  ) : intent ? (
    <Pill tone="warn">{t("Intended", "有意为之")}</Pill>
  ) : findIn(plan.intended, change) ? (
    <Pill>{t("Edited since it was marked as intended", "标记“有意为之”后又修改过")}</Pill>
  ) : (
    blocked && <Pill tone="bad">{t("Behind the last block", "上次被挡的原因")}</Pill>
  );
  return (
    <ChangeRow change={change} startsOpen={startsOpen} before={include} marks={mark}>
      {intent && <Hint>{t("Intended: ", "有意为之：") + intent.reason}</Hint>}
      <Group gap="xs">
        {change.action !== "removed" && <LinkButton href={editorOf(change)}>{t("Edit", "编辑")}</LinkButton>}
        {!first && <IntendedButton change={change} />}
        {!first && (
          <Confirmed
            label={t("Undo this change", "撤销这项改动")}
            question={t(`Undo the change to “${title}”?`, `撤销对“${title}”的改动？`)}
            consequence={t(
              "The draft goes back to the live version’s text, and this edit is lost.",
              "草稿将恢复为线上版本的内容，这次修改会丢失。",
            )}
            act={() => client.POST("/v1/draft/undo", { body: { items: [itemOf(change)] } })}
            done={() => forget(change)}
          />
        )}
      </Group>
    </ChangeRow>
  );
}
