import { Box, Button, Group, Input, Menu, SegmentedControl, Textarea } from "@mantine/core";
import { Hash } from "lucide-react";
import { useId, useRef, useState } from "react";

import { usePolicies } from "@/api/queries";
import { valueHandler } from "@/editing/forms";
import { names, t } from "@/language";
import { labelled } from "@/language/formats";
import { optionsOf } from "@/language/names";
import { Markdown } from "@/ui/Markdown";

import { PLACEHOLDER, useFillPolicies } from "./placeholders";

/** Markdown that may write policy numbers, with a preview that fills them in. */
export function DraftText({
  label,
  rows,
  value,
  onChange,
}: {
  label: string;
  rows: number;
  value: string;
  onChange: (value: string) => void;
}) {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [view, setView] = useState("write");
  const policies = usePolicies().data?.items;
  const filled = useFillPolicies();
  const keys = new Set(policies?.map(({ key }) => key));
  const unknown = policies && [...value.matchAll(PLACEHOLDER)].find(([, key]) => !keys.has(key!))?.[0];

  function insert(key: string): void {
    if (!area.current) return;
    area.current.setRangeText(`{{policy.${key}}}`, area.current.selectionStart, area.current.selectionEnd, "end");
    onChange(area.current.value);
    area.current.focus();
  }

  return (
    <div>
      <Group gap="xs" mb={6} align="end">
        <Input.Label htmlFor={id} mr="auto" mb={0}>
          {label}
        </Input.Label>
        {view === "write" && keys.size > 0 && (
          <Menu returnFocus={false}>
            <Menu.Target>
              <Button variant="default" h={28} leftSection={<Hash />}>
                {t("editor-insert-policy")}
              </Button>
            </Menu.Target>
            <Menu.Dropdown mah={320} style={{ overflowY: "auto" }}>
              {policies?.map(({ key, label, value, unit }) => (
                <Menu.Item key={key} onClick={() => insert(key)}>
                  {labelled(label, `${value} ${unit}`)}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
        )}
        <SegmentedControl size="xs" value={view} onChange={setView} data={optionsOf(names("editor-view"))} />
      </Group>
      {view === "write" ? (
        <Textarea
          id={id}
          ref={area}
          required
          minRows={rows}
          maxRows={30}
          value={value}
          onChange={valueHandler(onChange)}
          error={unknown && t("editor-unknown-policy", { placeholder: unknown })}
        />
      ) : (
        <Box className="card card-body" mih={rows * 22}>
          <Markdown text={filled(value)} />
        </Box>
      )}
    </div>
  );
}
