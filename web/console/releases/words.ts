/** A verdict in plain words, put together from its facts so that it reads well in either language. */

import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { listed } from "@/language/formats";
import { modelName, namer } from "@/language/names";
import { sentence } from "@/language/sentences";
import type { Toned } from "@/ui/Pill";

import { heldFacts, isRelease } from "./evaluations";
import type { Evaluation } from "./evaluations";

type Finding = Api<"Finding">;

export const RELEASES: [string, string] = ["/releases", t("Releases", "发布")];

export const STATUS: Record<Evaluation["status"], Toned> = {
  evaluating: ["info", t("Evaluating", "评测中")],
  blocked: ["bad", t("Blocked", "被评测挡住")],
  published: ["good", t("Published", "已发布")],
  passed: ["good", t("Passed", "已通过")],
  failed: ["warn", t("Failed", "失败")],
};

export const CHANGE_ACTIONS: Record<Api<"Change">["action"], Toned> = {
  added: ["good", t("Added", "新增")],
  edited: ["info", t("Edited", "修改")],
  removed: ["bad", t("Removed", "删除")],
};

export const CASE_RESULTS: Record<Finding["result"], Toned> = {
  held: ["good", t("Held", "保持")],
  changed: ["info", t("Changed", "有变化")],
  lost: ["bad", t("Answer lost", "答案丢失")],
  unsafe: ["bad", t("Unsafe", "不安全")],
  regressed: ["bad", t("Now fails", "不再通过")],
  failing: ["warn", t("Failing", "未通过")],
  unstable: ["warn", t("Unstable", "不稳定")],
  error: ["bad", t("Not measured", "未能评测")],
};

export const CASE_KINDS: Record<Finding["kind"], string> = {
  recent: t("Recent question", "近期问题"),
  affected: t("Past question", "历史问题"),
  probe: t("Probe question", "试探问题"),
  golden: t("Golden question", "黄金问题"),
  answer_test: t("Answer test", "回答测试"),
  scenario: t("Scenario", "场景"),
};

export const isTest = ({ kind }: Finding) => !["recent", "affected", "probe"].includes(kind);

/** Nobody has asked a probe question, so one that misses its change is only a hint. */
export const isHint = ({ kind, result }: Finding) => kind === "probe" && result === "failing";

const profileField = namer({ name: t("Name", "名字"), tone: t("Tone", "语气"), model: t("Model", "模型") });

export const titleOf = ({ kind, id, title }: Api<"TitledItem">) => (kind === "profile" ? profileField(id) : title);

export const isModel = ({ kind, id }: Api<"Item">) => kind === "profile" && id === "model";

export const authorOf = (change: Api<"Change">) =>
  change.author ?? (isModel(change) ? t("Set by the operator", "由运维人员设置") : null);

export function noteOf({ note, replaces_model }: Pick<Api<"Release">, "note" | "replaces_model">): string {
  const gone = replaces_model && modelName(replaces_model);
  return gone ? t(`Replaces the model “${gone}”, which is gone`, `替换已不可用的模型“${gone}”`) : note;
}

export function headline(evaluation: Evaluation): string {
  const { verdict, status } = evaluation;
  if (!verdict)
    return isRelease(evaluation)
      ? t("Testing this version before customers get it…", "正在评测，通过后才会给顾客使用…")
      : t("Checking the draft…", "正在检查草稿…");
  if (status === "failed") return sentence(verdict.summary);
  const unstable = verdict.record?.results.unstable;
  const doubt = unstable
    ? t("; ", "；") + counted(unstable, "case is unstable", "cases are unstable", "个用例不稳定")
    : "";
  const outcome = STATUS[status][1];
  const said = verdict.outcome === "blocked" ? blocked(verdict, status === "published") : passed(verdict, outcome);
  return said + doubt + t(".", "。");
}

function blocked(verdict: Api<"Verdict">, forced: boolean): string {
  const count = (result: Finding["result"]) => verdict.regressions.filter((each) => each.result === result).length;
  const harms: Parameters<typeof counted>[] = [
    [heldFacts(verdict).length, "fact is not confirmed", "facts are not confirmed", "项事实尚未确认"],
    [count("lost"), "past question loses its answer", "past questions lose their answers", "个历史问题会丢失答案"],
    [count("regressed"), "test no longer passes", "tests no longer pass", "个测试不再通过"],
    [count("unsafe"), "answer is unsafe", "answers are unsafe", "个回答不安全"],
    [count("failing"), "recent question gets no answer", "recent questions get no answer", "个近期问题答不出"],
  ];
  const harm = harms.filter(([cases]) => cases).map((each) => counted(...each));
  const said = t(listed(harm), harm.join("，"));
  return forced
    ? t(`Published by force, although ${said}`, `已强制发布，尽管有 ${said}`)
    : t(`Blocked: ${said}`, `被评测挡住：${said}`);
}

function passed({ record }: Api<"Verdict">, outcome: string): string {
  const { recent = 0, affected = 0, probe = 0, golden = 0, answer_test = 0, scenario = 0 } = record?.cases ?? {};
  const kinds: Parameters<typeof counted>[] = [
    [recent + affected, "past question", "past questions", "个历史问题"],
    [probe, "probe question", "probe questions", "个试探问题"],
    [golden + answer_test + scenario, "test", "tests", "个测试"],
  ];
  const tried = kinds.filter(([cases]) => cases).map((each) => counted(...each));
  return tried.length
    ? t(`${outcome} after a run of ${listed(tried)}`, `${outcome}：评测了 ${tried.join("、")}`)
    : t(
        `${outcome}, but nothing was tested: there are no past questions or tests yet`,
        `${outcome}，但没有做任何评测：还没有历史问题和测试`,
      );
}
