/** Where the sidebar and the jump dialog lead. */

import {
  BookOpen,
  ChartColumn,
  FlaskConical,
  Hash,
  House,
  Inbox,
  MessageCircle,
  Rocket,
  ScrollText,
  Settings,
  Smile,
  Users,
  WandSparkles,
} from "lucide-react";
import type { LucideIcon } from "lucide-react";

import { t } from "@/language";

const GROUPS: { heading?: string; places: { href: string; label: string; icon: LucideIcon; forAgents?: boolean }[] }[] =
  [
    {
      places: [
        { href: "/", label: t("Home", "首页"), icon: House },
        { href: "/inbox", label: t("Inbox", "收件箱"), icon: Inbox, forAgents: true },
        { href: "/analytics", label: t("Analytics", "数据分析"), icon: ChartColumn },
      ],
    },
    {
      heading: t("Draft", "草稿"),
      places: [
        { href: "/knowledge", label: t("Knowledge", "知识库"), icon: BookOpen, forAgents: true },
        { href: "/skills", label: t("Skills", "技能"), icon: WandSparkles },
        { href: "/policies", label: t("Policy numbers", "政策数字"), icon: Hash },
        { href: "/profile", label: t("Profile", "助手形象"), icon: Smile },
      ],
    },
    {
      heading: t("Test and publish", "测试与发布"),
      places: [
        { href: "/test-chat", label: t("Test chat", "试聊"), icon: MessageCircle },
        { href: "/tests", label: t("Test AI answers", "测试 AI 回答"), icon: FlaskConical },
        { href: "/releases", label: t("Releases", "发布"), icon: Rocket },
      ],
    },
    {
      heading: t("Workspace", "工作区"),
      places: [
        { href: "/customers", label: t("Customers", "顾客"), icon: Users, forAgents: true },
        { href: "/settings", label: t("Settings", "设置"), icon: Settings },
        { href: "/audit", label: t("Audit log", "审计日志"), icon: ScrollText },
      ],
    },
  ];

export function placesFor(isAdmin: boolean): typeof GROUPS {
  return isAdmin ? GROUPS : [{ places: GROUPS.flatMap(({ places }) => places.filter((each) => each.forAgents)) }];
}
