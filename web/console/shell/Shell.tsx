import "./shell.css";

import { Burger } from "@mantine/core";
import { useDisclosure, useHotkeys } from "@mantine/hooks";
import { useEffect, useRef } from "react";
import { useLocation } from "wouter";

import { useMe } from "@/account/me";
import { t } from "@/language";

import { Banners } from "./Banners";
import { ErrorBoundary } from "./ErrorBoundary";
import { JumpDialog } from "./JumpDialog";
import { Routes } from "./Routes";
import { Sidebar } from "./Sidebar";

export function Shell() {
  const [path] = useLocation();
  const [menuOpen, { toggle, close }] = useDisclosure();
  const [jumping, jump] = useDisclosure();
  const main = useRef<HTMLElement>(null);
  useHotkeys([["mod+K", jump.open]], []);
  useEffect(() => {
    close();
    main.current?.scrollTo(0, 0);
  }, [path, close]);
  return (
    <div className="shell" data-menu-open={menuOpen || undefined}>
      <a className="skip" href="#main">
        {t("navigation-skip")}
      </a>
      <header className="phone-bar">
        <Burger size="sm" opened={menuOpen} onClick={toggle} aria-label={t("navigation-menu")} />
        {useMe().workspace_name}
      </header>
      <Sidebar jump={jump.open} />
      <div className="content">
        <Banners />
        <main id="main" ref={main} tabIndex={0}>
          <ErrorBoundary key={path.split("/")[1]}>
            <Routes />
          </ErrorBoundary>
        </main>
      </div>
      {jumping && <JumpDialog close={jump.close} />}
    </div>
  );
}
