import "./releases.css";

import { Stack } from "@mantine/core";

import { useWorkspace } from "@/api/common";
import { t } from "@/language";
import { GoldensCard } from "@/tests/GoldensCard";
import { Page } from "@/ui/Page";

import { DraftCard } from "./DraftCard";
import { HistoryCard, useReleases } from "./HistoryCard";
import { LatestAttempt } from "./LatestAttempt";
import { QualityCard } from "./QualityCard";
import { RELEASES } from "./words";

export function ReleasesPage() {
  const live = useWorkspace().data?.live_version;
  const releases = useReleases();
  const customers = live ? t(`Customers get version ${live}. `, `顾客正在使用版本 ${live}。`) : "";
  return (
    <Page
      title={RELEASES[1]}
      hint={
        customers +
        t("Publishing replays real questions and runs your tests first.", "发布前会先重放真实问题并运行你的测试。")
      }
    >
      <LatestAttempt />
      <div className="columns">
        <Stack>
          <DraftCard latest={releases.items?.[0]} />
          <GoldensCard brief />
        </Stack>
        <Stack>
          <QualityCard releases={releases.items ?? []} />
          <HistoryCard releases={releases} />
        </Stack>
      </div>
    </Page>
  );
}
