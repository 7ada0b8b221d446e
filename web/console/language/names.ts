/** What the API's codes are called on more than one page. */

import type { Api } from "@/api/client";

import { t } from ".";

export const ROLES = { owner: t("Owner", "所有者"), admin: t("Admin", "管理员"), agent: t("Agent", "客服") };

export const PARTS: Record<Api<"Item">["kind"], string> = {
  entry: t("Article", "文章"),
  skill: t("Skill", "技能"),
  policy: t("Policy number", "政策数字"),
  profile: t("Profile", "助手形象"),
};

/** A code with no name here, such as a team's own question type, stands for itself. */
export function namer(names: Record<string, string>): (code: string) => string {
  return (code) => (Object.hasOwn(names, code) ? names[code]! : code);
}

export const reasonName = namer({
  asked_for_person: t("Asked for a person", "顾客要求人工"),
  no_answer: t("No answer found", "没找到答案"),
  needs_person: t("Needs a person", "需要人工处理"),
  check_stopped: t("Stopped by the check", "被检查拦下"),
  check_unavailable: t("The check could not run", "检查未能运行"),
  model_unavailable: t("The model did not answer", "模型无响应"),
  outage: t("Outage", "服务故障"),
  action_failed: t("An action failed", "操作失败"),
  approval: t("Needs approval", "需要审批"),
  autonomy: t("Autonomy level", "受自主程度限制"),
  spend_cap: t("Spend cap reached", "已达费用上限"),
  plan_quota: t("Plan used up", "套餐额度已用完"),
  version_withdrawn: t("Version withdrawn", "版本已撤回"),
  with_person: t("With a person", "人工接待中"),
  override_attempt: t("Tried to override the AI", "试图篡改指令"),
  abuse: t("Abuse", "辱骂"),
  forbidden_topic: t("Forbidden topic", "禁止的话题"),
} satisfies Record<NonNullable<Api<"Reply">["reason"]>, string>);

export const questionTypeName = namer({
  general: t("General", "一般咨询"),
  product: t("Product", "商品"),
  shipping: t("Shipping", "物流"),
  order: t("Order", "订单"),
  return_and_refund: t("Return and refund", "退货退款"),
  complaint: t("Complaint", "投诉"),
});
export const actionName = namer({ order_lookup: t("Order lookup", "查询订单"), refund: t("Refund", "退款") });
export const modelName = namer({ "built-in": t("Built-in", "内置"), none: t("None", "无") });

export function optionsOf(names: Record<string, string>) {
  return Object.entries(names).map(([value, label]) => ({ value, label }));
}
