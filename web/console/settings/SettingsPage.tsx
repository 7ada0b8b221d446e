import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";

import { useMe } from "@/account/me";
import { useSettings } from "@/api/common";
import { t } from "@/language";
import { Empty } from "@/ui/Empty";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";

import { ActionSettings } from "./ActionSettings";
import { Autonomy } from "./Autonomy";
import { GateSettings } from "./GateSettings";
import { Guardrails } from "./Guardrails";
import { Hours } from "./Hours";
import { Keys } from "./Keys";
import { Members } from "./Members";
import { Retention } from "./Retention";
import type { SectionProps } from "./section";
import { Spend } from "./Spend";
import { Webhooks } from "./Webhooks";
import { WidgetSettings } from "./WidgetSettings";

const SECTIONS: { href: string; label: string; Content: (props: SectionProps) => ReactNode; forOwners?: boolean }[] = [
  { href: "/settings", label: t("AI autonomy", "AI 自主程度"), Content: Autonomy },
  { href: "/settings/hours", label: t("Working hours", "工作时间"), Content: Hours },
  { href: "/settings/guardrails", label: t("Guardrails", "护栏"), Content: Guardrails },
  { href: "/settings/actions", label: t("Actions", "操作"), Content: ActionSettings },
  { href: "/settings/gate", label: t("Gate", "评测门槛"), Content: GateSettings },
  { href: "/settings/spend", label: t("Spend", "费用"), Content: Spend },
  { href: "/settings/widget", label: t("Widget", "聊天窗口"), Content: WidgetSettings },
  { href: "/settings/webhooks", label: t("Webhooks", "Webhook"), Content: Webhooks },
  { href: "/settings/retention", label: t("Retention", "数据保留"), Content: Retention },
  { href: "/settings/members", label: t("Members", "成员"), Content: Members, forOwners: true },
  { href: "/settings/keys", label: t("API keys", "API 密钥"), Content: Keys, forOwners: true },
];

export const sectionsFor = (role: string) => SECTIONS.filter(({ forOwners }) => !forOwners || role === "owner");

export function SettingsPage() {
  const [path] = useLocation();
  const sections = sectionsFor(useMe().role);
  const settings = useSettings();
  const Content = sections.find(({ href }) => href === path)?.Content;
  return (
    <Page
      title={t("Settings", "设置")}
      hint={t("These are outside releases, and take effect as soon as you save.", "设置不随版本发布，保存后立即生效。")}
      tabs={sections}
    >
      {Content ? (
        <Loaded query={settings}>{(saved) => <Content saved={saved} />}</Loaded>
      ) : (
        <Empty icon={Compass} title={t("This page is for owners, or does not exist", "此页仅所有者可见，或不存在")} />
      )}
    </Page>
  );
}
