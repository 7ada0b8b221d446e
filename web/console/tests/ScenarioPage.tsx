import { Button, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useLocation } from "wouter";

import { api, client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { CustomerSelect } from "@/customers/CustomerSelect";
import { useEditor } from "@/editing/editor";
import { EditorForm } from "@/editing/EditorForm";
import { newId, replaced } from "@/editing/values";
import { t } from "@/language";
import { useParam } from "@/ui/address";
import { Card } from "@/ui/Card";
import { Loaded } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Fact } from "@/ui/texts";

import { CHECKS, TurnEditor } from "./TurnEditor";
import type { ScenarioTurn } from "./TurnEditor";

const MOST_TURNS = 8;

export function ScenarioPage() {
  const [id] = useParam("id");
  const query = api.useQuery("get", "/v1/scenarios/{id}", withId(id), { enabled: Boolean(id) });
  return (
    <Page
      back={["/tests/scenarios", t("Scenarios", "场景")]}
      title={query.data?.name ?? t("New scenario", "新建场景")}
      hint={t(
        "Each turn sees the ones before it. One failed check fails the scenario.",
        "每一轮都能看到之前的对话。任何一项检查失败，场景即不通过。",
      )}
    >
      <div className="columns">
        {id ? (
          <Loaded query={query}>{(saved) => <ScenarioEditor key={id} saved={saved} />}</Loaded>
        ) : (
          <ScenarioEditor />
        )}
        <Card title={t("What each check means", "每项检查的含义")}>
          {Object.values(CHECKS)
            .filter(({ help }) => help)
            .map(({ label, help }) => (
              <Fact key={label} name={label}>
                {help}
              </Fact>
            ))}
        </Card>
      </div>
    </Page>
  );
}

function ScenarioEditor({ saved }: { saved?: Api<"SavedScenario"> }) {
  const [, go] = useLocation();
  const leave = () => go("/tests/scenarios");
  const editor = useEditor({
    key: `scenario:${saved?.id ?? ""}`,
    saved,
    form: (scenario): { name: string; turns: ScenarioTurn[]; customer_id: string } => ({
      name: scenario?.name ?? "",
      turns: scenario?.turns ?? [{ message: "" }],
      customer_id: scenario?.customer_id ?? "",
    }),
    save: (form, header) =>
      client.PUT("/v1/scenarios/{id}", {
        params: { path: { id: saved?.id ?? newId(form.name) }, header },
        body: { ...form, customer_id: form.customer_id || null, draft: false },
      }),
    done: leave,
  });
  const {
    form: { turns, customer_id },
    set,
  } = editor;
  const remove = saved && {
    consequence: t("It will no longer guard releases.", "它将不再为发布把关。"),
    act: () => client.DELETE("/v1/scenarios/{id}", { params: { path: { id: saved.id }, header: editor.header } }),
    done: leave,
  };
  return (
    <EditorForm editor={editor} remove={remove} alwaysSavable={saved?.draft} saveLabel={t("Save scenario", "保存场景")}>
      {saved?.draft && (
        <Notice tone="warn">
          {t(
            "This draft’s checks show what happened, right or wrong. Correct them, add what the replies should say, and look for personal details that are left. It does not run until you save it.",
            "草稿里的检查只反映当时发生了什么，不论对错。请核对并补充对回复的期望，再看看是否残留个人信息。保存之前它不会运行。",
          )}
        </Notice>
      )}
      <Card>
        <div className="halves">
          <TextInput label={t("Name", "名称")} required maxLength={300} {...editor.text("name")} />
          <CustomerSelect value={customer_id} onChange={(customer_id) => set({ customer_id })} />
        </div>
      </Card>
      {turns.map((turn, at) => (
        <TurnEditor
          key={at}
          place={at + 1}
          turn={turn}
          change={(changes) => set({ turns: replaced(turns, at, changes) })}
          remove={turns.length > 1 ? () => set({ turns: turns.toSpliced(at, 1) }) : undefined}
        />
      ))}
      <div>
        <Button
          variant="default"
          leftSection={<Plus />}
          disabled={turns.length >= MOST_TURNS}
          onClick={() => set({ turns: [...turns, { message: "" }] })}
        >
          {t("Add a turn", "添加一轮")}
        </Button>
      </div>
    </EditorForm>
  );
}
