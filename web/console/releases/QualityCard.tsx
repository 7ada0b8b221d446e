import type { Api } from "@/api/client";
import { t } from "@/language";
import { formatPercent, versionName } from "@/language/formats";
import { Card } from "@/ui/Card";
import { StackedColumns, sumOf } from "@/ui/charts";
import type { StatusLabel } from "@/ui/Pill";

import { STATUS } from "./labels";

const SHOWN = 8;

export const QUALITY: StatusLabel[] = [
  ["good", t("quality-held")],
  ["info", t("quality-changed")],
  ["warn", t("quality-failing")],
  ["bad", t("quality-worse")],
];

export function qualityOf(results: Record<string, number>): [number, number, number, number] {
  const { held = 0, changed = 0, failing = 0, unstable = 0, error = 0, lost = 0, unsafe = 0, regressed = 0 } = results;
  return [held, changed, failing + unstable + error, lost + unsafe + regressed];
}

export function QualityCard({ releases }: { releases: Api<"ListedRelease">[] }) {
  const measured = releases.filter(({ results }) => Object.keys(results).length).slice(0, SHOWN);
  if (!measured.length) return null;
  const columns = measured.toReversed().map(({ version, status, results }) => {
    const values = qualityOf(results);
    return {
      name: `${versionName(version)} (${STATUS[status][1]})`,
      tick: `v${version}`,
      figure: formatPercent(values[0] + values[1], sumOf(values)),
      values,
    };
  });
  return (
    <Card title={t("quality-title")} hint={t("quality-hint")}>
      <StackedColumns shares series={QUALITY} columns={columns} height={96} />
    </Card>
  );
}
