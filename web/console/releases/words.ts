/** A verdict in plain words, put together from its facts so that it reads well in either language. */

import type { Api } from "@/api/client";
import { counted, t } from "@/language";
import { listed } from "@/language/formats";
import { namer } from "@/language/names";
import { sentence } from "@/language/sentences";
import type { Toned } from "@/ui/Pill";

type Finding = Api<"Finding">;

export const RELEASES: [string, string] = ["/releases", t("Releases", "发布")];

export const RELEASE_STATUS: Record<Api<"Release">["status"], Toned> = {
  evaluating: ["info", t("Evaluating", "评测中")],
  blocked: ["bad", t("Blocked", "被评测挡住")],
  published: ["good", t("Published", "已发布")],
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

const profileField = namer({ name: t("Name", "名字"), tone: t("Tone", "语气"), model: t("Model", "模型") });

export const titleOf = ({ kind, id, title }: Api<"TitledItem">) => (kind === "profile" ? profileField(id) : title);

export function headline({ verdict, status, forced }: Api<"Release">): string {
  if (!verdict) return t("Testing this version before customers get it…", "正在评测，通过后才会给顾客使用…");
  if (status === "failed") return sentence(verdict.summary);
  const unstable = verdict.record?.results.unstable;
  const doubt = unstable
    ? t("; ", "；") + counted(unstable, "case is unstable", "cases are unstable", "个用例不稳定")
    : "";
  return (verdict.outcome === "blocked" ? blocked(verdict, forced) : passed(verdict)) + doubt + t(".", "。");
}

function blocked({ regressions }: Api<"Verdict">, forced: boolean): string {
  const count = (result: Finding["result"]) => regressions.filter((each) => each.result === result).length;
  const harms: Parameters<typeof counted>[] = [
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

function passed({ record }: Api<"Verdict">): string {
  const { recent = 0, affected = 0, golden = 0, answer_test = 0, scenario = 0 } = record?.cases ?? {};
  const [questions, tests] = [recent + affected, golden + answer_test + scenario];
  const tried = [
    ...(questions ? [counted(questions, "past question", "past questions", "个历史问题")] : []),
    ...(tests ? [counted(tests, "test", "tests", "个测试")] : []),
  ];
  return tried.length
    ? t(`Published after a run of ${listed(tried)}`, `已发布：评测了 ${tried.join("和 ")}`)
    : t(
        "Published, but nothing was tested: there are no past questions or tests yet",
        "已发布，但没有做任何评测：还没有历史问题和测试",
      );
}
