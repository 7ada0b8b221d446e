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
        { href: "/", label: t("page-home"), icon: House },
        { href: "/inbox", label: t("page-inbox"), icon: Inbox, forAgents: true },
        { href: "/analytics", label: t("page-analytics"), icon: ChartColumn },
      ],
    },
    {
      heading: t("draft"),
      places: [
        { href: "/knowledge", label: t("page-knowledge"), icon: BookOpen, forAgents: true },
        { href: "/skills", label: t("page-skills"), icon: WandSparkles },
        { href: "/policies", label: t("page-policies"), icon: Hash },
        { href: "/profile", label: t("page-profile"), icon: Smile },
      ],
    },
    {
      heading: t("navigation-test-and-publish"),
      places: [
        { href: "/test-chat", label: t("page-test-chat"), icon: MessageCircle },
        { href: "/tests", label: t("page-tests"), icon: FlaskConical },
        { href: "/releases", label: t("page-releases"), icon: Rocket },
      ],
    },
    {
      heading: t("navigation-workspace"),
      places: [
        { href: "/customers", label: t("page-customers"), icon: Users, forAgents: true },
        { href: "/settings", label: t("page-settings"), icon: Settings },
        { href: "/audit", label: t("page-audit"), icon: ScrollText },
      ],
    },
  ];

export function placesFor(isAdmin: boolean): typeof GROUPS {
  return isAdmin ? GROUPS : [{ places: GROUPS.flatMap(({ places }) => places.filter((each) => each.forAgents)) }];
}
