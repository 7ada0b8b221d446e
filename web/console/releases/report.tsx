/** The parts of a verdict that do not block. */

import { client } from "@/api/client";
import type { Api } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { money } from "@/language/formats";
import { modelName } from "@/language/names";
import { LIMITS } from "@/settings/GateSettings";
import { Card } from "@/ui/Card";
import { sumOf } from "@/ui/charts";
import { Fold } from "@/ui/Fold";
import { Few, Paged } from "@/ui/Loaded";
import { Fact, Titled } from "@/ui/texts";

import { isRelease } from "./evaluations";
import type { Evaluation } from "./evaluations";
import { Answers, FindingActions, FindingName } from "./findings";
import { isHint, isTest } from "./words";

type Finding = Api<"Finding">;

export const REPORT_FORMATS = { markdown: "Markdown", json: "JSON", junit: "JUnit" };

function FindingRow({
  finding,
  evaluation,
  startsOpen,
}: {
  finding: Finding;
  evaluation: Evaluation;
  startsOpen?: boolean;
}) {
  return (
    <Fold summary={<FindingName finding={finding} />} startsOpen={startsOpen}>
      <Answers finding={finding} evaluation={evaluation} />
      <FindingActions finding={finding} />
    </Fold>
  );
}

export function Notices({ evaluation, findings }: { evaluation: Evaluation; findings: Finding[] }) {
  const needsMending = (finding: Finding) => isTest(finding) && (finding.result === "failing" || finding.intended);
  const groups = [
    {
      title: t("Tests that fail", "未通过的测试"),
      hint: t(
        "They do not block: they failed before too, are new, or fail as intended. Fix the draft or update them.",
        "它们不拦截发布：之前就未通过、是新测试，或属于有意为之。请修改草稿或更新测试。",
      ),
      of: findings.filter(needsMending),
      open: 2,
    },
    {
      title: t("Worth a look", "值得一看"),
      hint: t(
        "Answers that changed, and questions that get none. They do not block.",
        "有变化的回答和答不出的问题，不拦截发布。",
      ),
      of: findings.filter((each) => !needsMending(each) && !isHint(each)),
      open: 0,
    },
    {
      title: t("Probe questions that missed their change", "没用到改动的试探问题"),
      hint: t(
        "Made up for changes that nothing else covers. Only a hint: customers may not find the new text.",
        "为没有被覆盖的改动生成的问题。仅作提示：顾客可能找不到新内容。",
      ),
      of: findings.filter(isHint),
      open: 0,
    },
  ];
  return groups
    .filter(({ of }) => of.length)
    .map(({ title, hint, of, open }) => (
      <Card flush key={title} title={title} hint={hint}>
        <Few of={of} step={8}>
          {(finding, at) => <FindingRow key={at} finding={finding} evaluation={evaluation} startsOpen={at < open} />}
        </Few>
      </Card>
    ));
}

function AllCases({ evaluation }: { evaluation: Evaluation }) {
  const cases = usePages(["cases", evaluation.verdict?.record?.run], (after) =>
    isRelease(evaluation)
      ? client.GET("/v1/releases/{version}/cases", {
          params: { path: { version: evaluation.version }, query: { after } },
        })
      : client.GET("/v1/checks/{id}/cases", { params: { path: { id: evaluation.id }, query: { after } } }),
  );
  return (
    <div className="card">
      <Paged pages={cases}>
        {(items) => items.map((each) => <FindingRow key={each.position} finding={each} evaluation={evaluation} />)}
      </Paged>
    </div>
  );
}

export function WhatRan({ record, evaluation }: { record: Api<"Record">; evaluation: Evaluation }) {
  const { limits, calls_made, calls_reused } = record;
  const cases = sumOf(Object.values(record.cases));
  return (
    <Card flush title={t("What ran", "评测记录")}>
      <div className="row" data-stacked>
        <div className="figures">
          <Fact name={t("Responder and judge", "应答与评判模型")}>
            {modelName(record.responder)} / {modelName(record.judge)}
          </Fact>
          <Fact name={t("Model calls", "模型调用")}>
            {t(`${calls_made} made, ${calls_reused} reused`, `新调用 ${calls_made}，复用 ${calls_reused}`)}
          </Fact>
          <Fact name={t("Cost and time", "费用与用时")}>
            {money(record.cost)} · {record.seconds.toFixed(1)} {t("s", "秒")}
          </Fact>
          <Fact name={t("Replayed at most", "重放上限")}>
            {t(
              `${limits.recent_questions} recent, ${limits.affected_questions} affected`,
              `近期 ${limits.recent_questions}，受影响 ${limits.affected_questions}`,
            )}
          </Fact>
          <Fact name={t("Configuration", "配置")}>{record.configuration.slice(0, 12)}</Fact>
        </div>
      </div>
      <Fold summary={<Titled title={t("Thresholds", "评测门槛")} />}>
        <div className="halves">
          {Object.entries(LIMITS).map(([name, label]) => (
            <Fact key={name} name={label}>
              {limits[name as keyof typeof LIMITS]}
            </Fact>
          ))}
        </div>
      </Fold>
      {cases > 0 && (
        <Fold summary={<Titled title={t(`Every case (${cases})`, `全部用例（${cases}）`)} />}>
          <AllCases evaluation={evaluation} />
        </Fold>
      )}
    </Card>
  );
}
