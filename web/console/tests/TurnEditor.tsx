import { Button, Menu, NativeSelect, Text, Textarea, TextInput } from "@mantine/core";
import { Plus, Trash2, X } from "lucide-react";

import type { Api } from "@/api/client";
import { useSettings } from "@/api/common";
import { withValue } from "@/editing/forms";
import { t } from "@/language";
import { actionName, optionsOf } from "@/language/names";
import { IconButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";

export type ScenarioTurn = Api<"ScenarioTurn-Input">;
type CheckName = Exclude<keyof ScenarioTurn, "message">;

export const CHECKS: Record<CheckName, { label: string; takes: "text" | "yes or no" | "action"; help?: string }> = {
  contains: {
    label: t("Reply contains", "回复包含"),
    takes: "text",
    help: t(
      "The reply has (or lacks) this exact phrase, in any letter case.",
      "回复中有（或没有）这段文字，不区分大小写。",
    ),
  },
  does_not_contain: { label: t("Reply does not contain", "回复不包含"), takes: "text" },
  means: {
    label: t("Reply means", "回复的意思是"),
    takes: "text",
    help: t(
      "A judge looks for the statement, in any wording. Use it where a phrase misleads: “refund” also matches “no refunds”.",
      "由评判模型判断是否表达了这个意思，不限措辞。比如“退款”也会匹配“不能退款”，这时就该用它。",
    ),
  },
  hands_off: {
    label: t("Hands off", "转人工"),
    takes: "yes or no",
    help: t("The conversation goes to a person, or does not.", "对话转给人工，或不转。"),
  },
  asks_back: {
    label: t("Asks back", "反问"),
    takes: "yes or no",
    help: t("The reply has a question mark, or has none.", "回复中有问号，或没有。"),
  },
  calls: {
    label: t("Calls the action", "调用操作"),
    takes: "action",
    help: t(
      "Offering a refund counts, and nothing is really sent. If the action is not enabled, the check fails either way.",
      "提议退款也算调用，且不会真的执行。若该操作未启用，无论期望如何都算失败。",
    ),
  },
  does_not_call: { label: t("Does not call the action", "不调用操作"), takes: "action" },
};

const FIRST_VALUES = { text: "", "yes or no": true, action: "order_lookup" };

export function TurnEditor({
  place,
  turn,
  change,
  remove,
}: {
  place: number;
  turn: ScenarioTurn;
  change: (changes: Partial<ScenarioTurn>) => void;
  remove?: () => void;
}) {
  const custom = useSettings().data?.actions.custom.map(({ name }) => name) ?? [];
  const names = Object.keys(CHECKS) as CheckName[];
  const used = names.filter((name) => (turn[name] ?? null) !== null);

  function input(name: CheckName) {
    const { label, takes } = CHECKS[name];
    const value = String(turn[name]);
    const props = {
      className: "grow",
      "aria-label": label,
      value,
      onChange: withValue((text) => change({ [name]: takes === "yes or no" ? text === "true" : text })),
    };
    if (takes === "text") return <TextInput required {...props} />;
    const actions = [...new Set(["order_lookup", "refund", ...custom, value])].map((action) => ({
      value: action,
      label: actionName(action),
    }));
    return (
      <NativeSelect
        data={takes === "action" ? actions : optionsOf({ true: t("Yes", "是"), false: t("No", "否") })}
        {...props}
      />
    );
  }

  return (
    <Card
      title={t(`Turn ${place}`, `第 ${place} 轮`)}
      actions={remove && <IconButton icon={Trash2} label={t("Remove this turn", "删除这一轮")} onClick={remove} />}
    >
      <Textarea
        label={t("The visitor says", "访客说")}
        minRows={1}
        required
        value={turn.message}
        onChange={withValue((message) => change({ message }))}
      />
      {used.map((name) => (
        <div key={name} className="line">
          <Text size="sm" w={165}>
            {CHECKS[name].label}
          </Text>
          {input(name)}
          <IconButton
            icon={X}
            label={t("Remove this check", "删除这项检查")}
            onClick={() => change({ [name]: null })}
          />
        </div>
      ))}
      <Menu position="bottom-start">
        <Menu.Target>
          <Button variant="default" w="fit-content" leftSection={<Plus />} disabled={used.length === names.length}>
            {t("Add a check", "添加检查")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {names
            .filter((name) => !used.includes(name))
            .map((name) => (
              <Menu.Item key={name} onClick={() => change({ [name]: FIRST_VALUES[CHECKS[name].takes] })}>
                {CHECKS[name].label}
              </Menu.Item>
            ))}
        </Menu.Dropdown>
      </Menu>
    </Card>
  );
}
