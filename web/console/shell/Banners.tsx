/** The standing signs above every page. */

import { Link, useLocation } from "wouter";
import { useSearch } from "wouter/use-browser-location";

import { useMe } from "@/account/me";
import { useChangeCount, useWorkspace } from "@/api/common";
import { useUnsavedPages } from "@/editing/kept";
import { counted, t } from "@/language";

export function Banners() {
  const here = useLocation()[0] + useSearch();
  const unsaved = useUnsavedPages().find((page) => page !== here);
  return (
    <aside aria-label={t("Unfinished work", "未完成的工作")}>
      {useMe().isAdmin && <Unpublished />}
      {unsaved && (
        <div className="banner" data-tone="info">
          {t("You have text that is not saved yet.", "你有尚未保存的内容。")}
          <Link href={unsaved}>{t("Go back to it", "返回继续")}</Link>
        </div>
      )}
    </aside>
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
