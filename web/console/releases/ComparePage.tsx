import { Button, Group, NativeSelect } from "@mantine/core";

import { valueHandler } from "@/editing/forms";
import { t } from "@/language";
import { versionName } from "@/language/formats";
import { useParam } from "@/ui/address";
import { Card } from "@/ui/Card";
import { Page } from "@/ui/Page";

import { Changes } from "./changes";
import { useReleases } from "./HistoryCard";
import { noteOf, RELEASES, STATUS } from "./labels";

export function ComparePage() {
  const [base, setBase] = useParam("base");
  const [target, setTarget] = useParam("target");
  const { items = [], query } = useReleases();
  const live = t("compare-live-version");
  const versions = items.map(({ version, status, ...release }) => ({
    value: String(version),
    label: [versionName(version), STATUS[status][1], noteOf(release).slice(0, 60)].filter(Boolean).join(" · "),
  }));
  // The address may name a version that is older than those listed so far.
  const options = (usual: string, chosen: string) => [
    { value: "", label: usual },
    ...versions,
    ...(chosen && !versions.some(({ value }) => value === chosen)
      ? [{ value: chosen, label: versionName(Number(chosen)) }]
      : []),
  ];
  const [from, to] = [base, target].map((each) => Number(each) || undefined);
  return (
    <Page narrow back={RELEASES} title={t("compare-title")}>
      <Group gap="xs" align="end">
        <NativeSelect
          className="wide"
          label={t("compare-from")}
          data={options(live, base)}
          value={base}
          onChange={valueHandler(setBase)}
        />
        <NativeSelect
          className="wide"
          label={t("compare-to")}
          data={options(t("compare-draft"), target)}
          value={target}
          onChange={valueHandler(setTarget)}
        />
        {query.hasNextPage && (
          <Button variant="default" h={36} onClick={() => void query.fetchNextPage()}>
            {t("compare-older-versions")}
          </Button>
        )}
      </Group>
      <Card flush title={`${from ? versionName(from) : live} → ${versionName(to ?? null)}`}>
        <Changes key={`${from} ${to}`} base={from} target={to} open />
      </Card>
    </Page>
  );
}
