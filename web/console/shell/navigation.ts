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

const GROUPS: { heading?: string; links: { href: string; label: string; icon: LucideIcon; forAgents?: boolean }[] }[] =
  [
    {
      links: [
        { href: "/", label: t("page-home"), icon: House },
        { href: "/inbox", label: t("page-inbox"), icon: Inbox, forAgents: true },
        { href: "/analytics", label: t("page-analytics"), icon: ChartColumn },
      ],
    },
    {
      heading: t("draft"),
      links: [
        { href: "/knowledge", label: t("page-knowledge"), icon: BookOpen, forAgents: true },
        { href: "/skills", label: t("page-skills"), icon: WandSparkles },
        { href: "/policies", label: t("page-policies"), icon: Hash },
        { href: "/profile", label: t("page-profile"), icon: Smile },
      ],
    },
    {
      heading: t("navigation-test-and-publish"),
      links: [
        { href: "/test-chat", label: t("page-test-chat"), icon: MessageCircle },
        { href: "/tests", label: t("page-tests"), icon: FlaskConical },
        { href: "/releases", label: t("page-releases"), icon: Rocket },
      ],
    },
    {
      heading: t("navigation-workspace"),
      links: [
        { href: "/customers", label: t("page-customers"), icon: Users, forAgents: true },
        { href: "/settings", label: t("page-settings"), icon: Settings },
        { href: "/audit", label: t("page-audit"), icon: ScrollText },
      ],
    },
  ];

export function navigationFor(isAdmin: boolean): typeof GROUPS {
  return isAdmin ? GROUPS : [{ links: GROUPS.flatMap(({ links }) => links.filter((each) => each.forAgents)) }];
}
