import { Group, NumberInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";

import { t } from "@/language";
import { versionName } from "@/language/formats";
import { useParam } from "@/ui/address";
import { Card } from "@/ui/Card";
import { Page } from "@/ui/Page";

import { Changes } from "./changes";
import { RELEASES } from "./words";

export function ComparePage() {
  const [base, setBase] = useParam("base");
  const [target, setTarget] = useParam("target");
  const [from] = useDebouncedValue(Number(base) || undefined, 300);
  const [to] = useDebouncedValue(Number(target) || undefined, 300);
  const live = t("The live version", "线上版本");
  return (
    <Page narrow back={RELEASES} title={t("Compare versions", "对比版本")}>
      <Group>
        <NumberInput
          allowDecimal={false}
          label={t("From version", "从版本")}
          placeholder={live}
          value={base}
          onChange={(value) => setBase(String(value))}
        />
        <NumberInput
          allowDecimal={false}
          label={t("To version", "到版本")}
          placeholder={t("The draft", "草稿")}
          value={target}
          onChange={(value) => setTarget(String(value))}
        />
      </Group>
      <Card flush title={`${from ? versionName(from) : live} → ${versionName(to ?? null)}`}>
        <Changes key={`${from} ${to}`} base={from} target={to} open />
      </Card>
    </Page>
  );
}
