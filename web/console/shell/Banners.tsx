/** The standing signs above every page. */

import { Link, useLocation } from "wouter";
import { useSearch } from "wouter/use-browser-location";

import { useMe } from "@/account/me";
import { useChangeCount, useLatestRelease, useWorkspace } from "@/api/common";
import { useUnsavedPages } from "@/editing/kept";
import { counted, t } from "@/language";
import { modelName } from "@/language/names";

export function Banners() {
  const here = useLocation()[0] + useSearch();
  const { isAdmin } = useMe();
  const unsaved = useUnsavedPages().find((page) => page !== here);
  return (
    <aside aria-label={t("Unfinished work", "未完成的工作")}>
      {isAdmin && <ModelReplaced />}
      {isAdmin && <Unpublished />}
      {unsaved && (
        <div className="banner" data-tone="info">
          {t("You have text that is not saved yet.", "你有尚未保存的内容。")}
          <Link href={unsaved}>{t("Go back to it", "返回继续")}</Link>
        </div>
      )}
    </aside>
  );
}

/** While the latest version is one that Greenroom asked for by itself. */
function ModelReplaced() {
  const latest = useLatestRelease();
  if (!latest?.replaces_model) return null;
  const { version, status } = latest;
  const model = modelName(latest.replaces_model);
  const toPeople = t(" Customers go to people until someone acts.", "在有人处理之前，顾客都会转给人工。");
  const said = {
    evaluating: t(
      `Greenroom is testing the operator’s model in its place, as version ${version}.`,
      `Greenroom 正在评测运维人员设置的新模型（版本 ${version}）。`,
    ),
    published: t(
      `Version ${version} replaced it with the operator’s model.`,
      `版本 ${version} 已改用运维人员设置的模型。`,
    ),
    blocked:
      t(`Its replacement, version ${version}, was blocked.`, `用于替换的版本 ${version} 被评测挡住。`) + toPeople,
    failed:
      t(`Its replacement, version ${version}, could not be measured.`, `用于替换的版本 ${version} 未能完成评测。`) +
      toPeople,
  };
  return (
    <div className="banner" data-tone={status === "blocked" || status === "failed" ? "bad" : "info"}>
      {t(`The model “${model}” is gone. `, `模型“${model}”已不可用。`) + said[status]}
      <Link href={`/releases/${version}`}>{t(`See version ${version}`, `查看版本 ${version}`)}</Link>
    </div>
  );
}

function Unpublished() {
  const reviewing = useLocation()[0].startsWith("/releases");
  const live = useWorkspace().data?.live_version;
  const changes = useChangeCount() ?? 0;
  if (live === undefined || (live !== null && (!changes || reviewing))) return null;
  return (
    <div className="banner" data-tone="warn">
      {live === null
        ? t(
            "Nothing is published yet, so customers get your draft, edit by edit.",
            "还没有发布过，顾客现在用的就是草稿，每次修改立即生效。",
          )
        : counted(changes, "unpublished change", "unpublished changes", "项改动尚未发布") +
          t(`. Customers still get version ${live}.`, `，顾客仍在使用版本 ${live}。`)}
      {!reviewing && <Link href="/releases">{t("Review and publish", "查看并发布")}</Link>}
    </div>
  );
}
