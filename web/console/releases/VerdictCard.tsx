import { Button, Group, Loader, Progress, Text, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Check, CircleCheckBig, ShieldX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

import { useAct } from "@/api/acts";
import { client, isProblem, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { useWorkspace } from "@/api/common";
import { t } from "@/language";
import { ActButton, LinkButton } from "@/ui/buttons";
import { Bar, Legend } from "@/ui/charts";
import { Failure } from "@/ui/Notice";
import type { Toned } from "@/ui/Pill";
import { Hint } from "@/ui/texts";

import { useCausesGone } from "./causes";
import { followsFromFacts, isHeldByFacts, isRelease } from "./evaluations";
import type { Evaluation } from "./evaluations";
import { QUALITY, qualityOf } from "./QualityCard";
import { ReasonDialog } from "./ReasonDialog";
import { Rollback } from "./Rollback";
import { headline, STATUS } from "./words";

const EMBLEMS = {
  evaluating: <Loader size={18} color="var(--info)" />,
  blocked: <ShieldX />,
  published: <CircleCheckBig />,
  passed: <CircleCheckBig />,
  failed: <TriangleAlert />,
};

const ADVICE = {
  evaluating: t(" You can leave this page: the evaluation carries on.", "可以离开此页，评测会继续。"),
  blocked: t(" Undo or fix the cause below, then publish again.", "请撤销或修正下面的原因，然后重新发布。"),
  failed: t(" This says nothing about the draft’s quality.", "这不代表草稿有问题。"),
  published: "",
  passed: t(" A check publishes nothing.", "检查不会发布任何内容。"),
};

const MENDED = t(" The cause has been undone in the draft.", "原因已在草稿中撤销。");
const OUTDATED = t(" That is no longer the version that this was measured against.", "它已不是这次评测所对比的版本。");
const CONFIRM = t(" Confirm the facts below, or fix them.", "请确认或修正下面的事实。");

export function VerdictCard({ evaluation, foot }: { evaluation: Evaluation; foot?: ReactNode }) {
  const { status, verdict, regressions } = evaluation;
  const release = isRelease(evaluation) ? evaluation : undefined;
  const forced = release?.forced;
  const live = useWorkspace().data?.live_version;
  const mended = useCausesGone(evaluation).all;
  const outdated = status === "blocked" && live !== undefined && live !== evaluation.base_version;
  const byFactsAlone = status === "blocked" && verdict && isHeldByFacts(verdict) && regressions.every(followsFromFacts);
  const advice = outdated ? OUTDATED : mended ? MENDED : byFactsAlone ? CONFIRM : ADVICE[status];
  const cancel = () =>
    isRelease(evaluation)
      ? client.POST("/v1/releases/{version}/cancel", { params: { path: { version: evaluation.version } } })
      : client.POST("/v1/checks/{id}/cancel", withId(evaluation.id));
  const counts = qualityOf(verdict?.record?.results ?? {});
  const legend = QUALITY.flatMap(([tone, label], at): Toned[] =>
    counts[at] ? [[tone, `${label} ${counts[at]}`]] : [],
  );
  const others = live
    ? t(`Customers get version ${live}.`, `顾客使用的是版本 ${live}。`)
    : t("Nothing is published yet.", "还没有发布过。");
  return (
    <section className="card verdict" data-tone={forced ? "warn" : STATUS[status][0]}>
      <Group gap="md" p="lg">
        <span className="emblem">{EMBLEMS[forced ? "failed" : status]}</span>
        <div className="wide" role="status">
          <Title order={2} fz={17}>
            {headline(evaluation)}
          </Title>
          <Text c="dimmed" size="sm" mt={2}>
            {release?.live ? t("New conversations get this version.", "新对话正在使用这个版本。") : others}
            {advice}
          </Text>
        </div>
        <Group gap="xs">
          {status === "evaluating" && <ActButton act={cancel}>{t("Cancel evaluation", "取消评测")}</ActButton>}
          {release?.status === "blocked" && <Force version={release.version} />}
          {release && (status === "blocked" || status === "failed") && (
            <LinkButton href="/releases" variant={mended ? "filled" : "default"}>
              {t("Publish again", "重新发布")}
            </LinkButton>
          )}
          {release && <Rollback release={release} />}
        </Group>
      </Group>
      {status === "evaluating" && <Steps progress={evaluation.progress} />}
      {legend.length > 0 && (
        <Group className="card-foot" px="lg" py={10}>
          <Legend series={legend} />
          <div className="grow">
            <Bar series={QUALITY} values={counts} />
          </div>
        </Group>
      )}
      {foot && <div className="card-foot">{foot}</div>}
    </section>
  );
}

const STEPS = {
  queued: t("Freeze the draft", "冻结草稿"),
  indexing: t("Prepare the knowledge", "准备知识库"),
  replaying: t("Replay past questions", "重放历史问题"),
  testing: t("Run the tests", "运行测试"),
  confirming: t("Rerun what failed", "复核差异"),
};

function Steps({ progress: { step, done, total } }: { progress: Api<"Progress"> }) {
  const now = [...Object.keys(STEPS), "done"].indexOf(step);
  return (
    <div className="card-foot">
      <ol className="steps">
        {Object.values(STEPS).map((label, at) => (
          <li
            key={label}
            data-tone={at < now ? "good" : at === now ? "info" : "plain"}
            aria-current={at === now ? "step" : undefined}
          >
            <span>{at < now ? <Check /> : at + 1}</span>
            {label}
          </li>
        ))}
      </ol>
      <Group mx={4} mt="sm">
        <Progress
          className="grow"
          size="sm"
          value={total ? (100 * done) / total : 2}
          transitionDuration={400}
          aria-label={t("Progress", "进度")}
        />
        {total > 0 && <Hint>{t(`${done} of ${total} cases`, `${done}/${total} 个用例`)}</Hint>}
      </Group>
    </div>
  );
}

function Force({ version }: { version: number }) {
  const [asking, { open, close }] = useDisclosure();
  const force = useAct(
    (reason: string) =>
      client.POST("/v1/releases/{version}/force", { params: { path: { version } }, body: { reason } }),
    { ownError: true, done: close },
  );
  const label = t("Force publish", "强制发布");
  return (
    <>
      <Button variant="default" onClick={open}>
        {label}
      </Button>
      {asking && (
        <ReasonDialog
          danger
          name={`force:${version}`}
          title={t(`Publish version ${version} all the same?`, `强制发布版本 ${version}？`)}
          explanation={t(
            "Customers will get the unconfirmed facts and the worse answers shown on this page, even from a change that you have since undone in the draft.",
            "顾客将得到本页所示未经确认的说法和较差的回答，即使你已在草稿中撤销了相关改动。",
          )}
          confirm={label}
          busy={force.isPending}
          submit={force.mutate}
          close={close}
        >
          <Failure
            error={force.error}
            action={
              isProblem(force.error, "live_version_moved") && (
                <LinkButton href="/releases">{t("Evaluate again", "重新评测")}</LinkButton>
              )
            }
          />
        </ReasonDialog>
      )}
    </>
  );
}
