import { Box, Text } from "@mantine/core";
import { ScrollText } from "lucide-react";

import { client } from "@/api/client";
import { usePages } from "@/api/pages";
import { t } from "@/language";
import { moment, versionName } from "@/language/formats";
import { namer, PARTS } from "@/language/names";
import { CASE_KINDS } from "@/releases/words";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Rows } from "@/ui/Rows";
import { Hint } from "@/ui/texts";

const thingName = namer({
  ...PARTS,
  golden: CASE_KINDS.golden,
  answer_test: CASE_KINDS.answer_test,
  scenario: CASE_KINDS.scenario,
  release: t("Release", "版本"),
  check: t("Check", "检查"),
  run: t("Run", "运行"),
  tests: t("Tests", "测试"),
  knowledge: t("Knowledge", "知识库"),
  settings: t("Settings", "设置"),
  secrets: t("Secrets", "签名密钥"),
  key: t("API key", "API 密钥"),
  widget_key: t("Widget key", "窗口密钥"),
  member: t("Member", "成员"),
  invitation: t("Invitation", "邀请"),
  webhook: "Webhook",
  workspace: t("Workspace", "工作区"),
  plan: t("Plan", "套餐"),
  customer: t("Customer", "顾客"),
  customers: t("Customers", "顾客"),
  order: t("Order", "订单"),
  orders: t("Orders", "订单"),
  question: t("Question", "问题"),
  questions: t("Questions", "问题"),
  suggestion: t("Suggestion", "推荐"),
  conversation: t("Conversation", "对话"),
  action: t("Action", "操作"),
});

const chineseVerb = namer({
  saved: "已保存",
  deleted: "已删除",
  undone: "已撤销",
  imported: "已导入",
  requested: "发起发布",
  forced: "强制发布",
  rolled_back: "已回滚",
  cancelled: "已取消",
  started: "已开始",
  changed: "已修改",
  created: "已创建",
  added: "已添加",
  revoked: "已吊销",
  renewed: "已更换",
  withdrawn: "已撤回",
  removed: "已移除",
  joined: "已加入",
  invited: "已邀请",
  signed_in: "登录",
  signed_out: "退出",
  role_changed: "角色变更",
  password_changed: "修改密码",
  excluded: "已排除",
  included: "已恢复",
  dismissed: "已忽略",
  disabled: "已停用",
  resent: "已重发",
  erased: "已抹除",
  approved: "已批准",
  rejected: "已拒绝",
});

function actName(action: string): string {
  const [thing = "", verb = ""] = action.split(".");
  return t(`${thingName(thing)} ${verb.replaceAll("_", " ")}`, `${thingName(thing)} · ${chineseVerb(verb)}`);
}

export function AuditPage() {
  const acts = usePages(["audit"], (after) => client.GET("/v1/audit", { params: { query: { after } } }));
  return (
    <Page
      title={t("Audit log", "审计日志")}
      hint={t(
        "Who edited, tested, published or changed a setting, and when.",
        "谁在何时编辑、测试、发布或修改了设置。",
      )}
    >
      <Card flush>
        <Paged pages={acts} empty={<Empty icon={ScrollText} title={t("Nothing has happened yet", "还没有记录")} />}>
          {(items) => (
            <Rows
              of={items}
              columns={{
                [t("When", "时间")]: ({ at }) => (
                  <Box miw={130}>
                    <Hint>{moment(at)}</Hint>
                  </Box>
                ),
                [t("Who", "操作人")]: ({ actor }) => actor,
                [t("What", "操作")]: ({ action }) => actName(action),
                [t("On", "对象")]: ({ action, target, detail }) => (
                  <Box miw={220} maw={480} className="lines">
                    {action.startsWith("release.") ? versionName(Number(target)) : target}
                    <Text span size="xs" c="dimmed" ml={8}>
                      {detail}
                    </Text>
                  </Box>
                ),
              }}
            />
          )}
        </Paged>
      </Card>
    </Page>
  );
}
