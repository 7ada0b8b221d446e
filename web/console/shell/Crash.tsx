import { Button } from "@mantine/core";
import { Bug } from "lucide-react";
import { Component } from "react";
import type { ReactNode } from "react";

import { reloadAt } from "@/editing/kept";
import { t } from "@/language";
import { Empty } from "@/ui/Empty";

/** Keeps a fault in one page from blanking the whole console. */
export class Crash extends Component<{ children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    if (!this.state.crashed) return this.props.children;
    return (
      <Empty
        icon={Bug}
        title={t("This page ran into a fault", "页面出错了")}
        action={<Button onClick={() => reloadAt()}>{t("Reload", "重新加载")}</Button>}
      >
        {t("What you typed is kept.", "你输入的内容已保留。")}
      </Empty>
    );
  }
}
