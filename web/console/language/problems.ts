import { Problem } from "@/api/client";

import { t } from ".";

/** Where a code says it all. Otherwise the server's own sentence, which names the cause, is shown. */
const BY_CODE: Record<string, string> = {
  wrong_credentials: t("That email and password do not match.", "邮箱或密码不正确。"),
  wrong_password: t("The current password is wrong.", "当前密码不正确。"),
  link_expired: t(
    "This link has been used, withdrawn or has expired. Ask an owner for a new one.",
    "链接已使用、已撤回或已过期，请向所有者重新索取。",
  ),
  already_member: t("That person is a member already.", "此人已经是成员。"),
  last_owner: t("A workspace needs at least one owner.", "工作区至少需要一位所有者。"),
  last_owner_key: t("The last owner key cannot be revoked.", "不能吊销最后一个所有者密钥。"),
  forbidden: t("Your role does not allow this.", "你的角色没有此权限。"),
  rate_limited: t("Too many tries. Wait a little, then try again.", "尝试次数过多，请稍后再试。"),
  draft_moved: t(
    "The draft has changed in the meantime, so nothing was done. Look at its changes again.",
    "草稿刚刚又有改动，因此未执行。请重新查看改动。",
  ),
  evaluation_running: t(
    "Another version is being evaluated. Wait for it, or cancel it.",
    "另一个版本正在评测，请等待或取消。",
  ),
  live_version_moved: t(
    "The live version has changed since this evaluation, so its comparison no longer holds.",
    "评测之后线上版本已变化，这次对比不再有效。",
  ),
  policy_in_use: t(
    "The refund settings name a policy number that would be removed. Publish its replacement and name that in Settings → Actions first, or switch refunds off.",
    "退款设置引用了将被删除的政策数字。请先发布替代它的数字并在“设置 → 操作”中改用它，或关闭退款。",
  ),
  plan_too_low: t("Golden questions need the Starter plan or above.", "黄金问题需要 Starter 或更高套餐。"),
  budget_kept_for_customers: t(
    "The last tenth of the spend cap is kept for customers. Raise the cap to go on testing.",
    "费用上限的最后一成留给顾客。请提高上限后再测试。",
  ),
};

const CHINESE_LEADS: Record<number, string> = {
  404: "未找到：",
  409: "现在无法执行：",
  413: "内容过大：",
  422: "填写有误：",
};

/** "hours.shifts.0.days: …" becomes "Hours › shifts › 1 › days: …". */
function inWords({ facts, message }: Problem): string {
  if (!facts.errors) return message;
  const step = (name: string) => (/^\d+$/.test(name) ? Number(name) + 1 : name.replaceAll("_", " "));
  const said = message.replace(/^[a-z_][\w.]*(?=: )/, (path) => path.split(".").map(step).join(" › "));
  return said.charAt(0).toUpperCase() + said.slice(1);
}

export function explain(error: unknown): string {
  if (error instanceof Problem)
    return BY_CODE[error.facts.code ?? ""] ?? t("", CHINESE_LEADS[error.status] ?? "出错了：") + inWords(error);
  if (error instanceof TypeError)
    return t("Greenroom cannot be reached. Check your connection.", "无法连接 Greenroom，请检查网络。");
  return error instanceof Error ? error.message : String(error);
}
