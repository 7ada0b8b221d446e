import { Button, FileButton, Group, TextInput } from "@mantine/core";
import { Globe, Upload } from "lucide-react";
import { useRef } from "react";

import { useAct } from "@/api/acts";
import { client } from "@/api/client";
import { usePages } from "@/api/pages";
import { submitted, withValue } from "@/editing/forms";
import { useKept } from "@/editing/kept";
import { t } from "@/language";
import { LinkButton } from "@/ui/buttons";
import { Card } from "@/ui/Card";
import { Empty } from "@/ui/Empty";
import { Paged } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";

import { DropArea, useFileImport } from "./DropArea";
import { ImportRow } from "./ImportRow";
import { KNOWLEDGE } from "./status";

export function ImportPage() {
  const [url = "", setUrl] = useKept<string>("import-url", { unsaved: false });
  const reset = useRef<() => void>(null);
  const files = useFileImport(() => reset.current?.());
  const site = useAct(() => client.POST("/v1/knowledge/imports", { body: { url: url.trim() } }), {
    done: () => setUrl(""),
  });
  const imports = usePages(
    ["imports"],
    (after) => client.GET("/v1/knowledge/imports", { params: { query: { after, limit: 20 } } }),
    ({ status }) => status === "running" || status === "indexing",
  );
  const latest = imports.items?.[0];

  const choose = (
    <FileButton multiple onChange={files.mutate} resetRef={reset}>
      {(props) => (
        <Button loading={files.isPending} {...props}>
          {t("Choose files", "选择文件")}
        </Button>
      )}
    </FileButton>
  );
  const fromSite = (
    <form onSubmit={submitted(() => site.mutate())}>
      <Group gap="xs" align="end">
        <TextInput
          className="grow"
          type="url"
          required
          label={t("Or a web page or sitemap", "或者填写网页、站点地图地址")}
          placeholder="https://help.example.com/sitemap.xml"
          leftSection={<Globe />}
          value={url}
          onChange={withValue(setUrl)}
        />
        <Button type="submit" variant="default" h={36} loading={site.isPending}>
          {t("Fetch", "抓取")}
        </Button>
      </Group>
    </form>
  );
  return (
    <DropArea onFiles={files.mutate}>
      <Page
        narrow
        back={KNOWLEDGE}
        title={t("Import articles", "导入文章")}
        hint={t(
          "They go into the draft. An article that you edited by hand is never overwritten unasked.",
          "导入的内容进入草稿。手动改过的文章不会被擅自覆盖。",
        )}
      >
        <Card flush foot={fromSite}>
          <Empty icon={Upload} title={t("Drop files here", "把文件拖到这里")} action={choose}>
            {t(
              "Word, PDF, Markdown, HTML, text, Excel, CSV, JSON, or a zip of them. Up to 50 MB each.",
              "支持 Word、PDF、Markdown、HTML、文本、Excel、CSV、JSON 及其 zip 压缩包，每个不超过 50 MB。",
            )}
          </Empty>
        </Card>
        {latest?.status === "done" && latest.added + latest.edited > 0 && (
          <Notice tone="good" action={<LinkButton href="/test-chat">{t("Try it in test chat", "去试聊")}</LinkButton>}>
            {t("The articles are in the draft, ready to be asked about.", "文章已进入草稿，可以提问了。")}
          </Notice>
        )}
        {imports.items?.length !== 0 && (
          <Card flush title={t("Recent imports", "最近的导入")}>
            <Paged pages={imports}>
              {(items) => items.map((job, at) => <ImportRow key={job.id} job={job} startsOpen={at === 0} />)}
            </Paged>
          </Card>
        )}
      </Page>
    </DropArea>
  );
}
