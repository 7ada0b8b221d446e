import { Button } from "@mantine/core";
import { Bug } from "lucide-react";
import { Component } from "react";
import type { ReactNode } from "react";

import { reloadAt } from "@/editing/sessionState";
import { t } from "@/language";
import { Empty } from "@/ui/Empty";

/** Keeps a fault in one page from blanking the whole console. */
export class ErrorBoundary extends Component<{ children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty
        icon={Bug}
        title={t("crash-title")}
        action={<Button onClick={() => reloadAt()}>{t("crash-reload")}</Button>}
      >
        {t("crash-hint")}
      </Empty>
    );
  }
}
