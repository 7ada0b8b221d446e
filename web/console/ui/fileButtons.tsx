import { Button, FileButton, Menu } from "@mantine/core";
import { Download, Upload } from "lucide-react";
import { useRef } from "react";

import { download, upload } from "@/api/files";
import { showSuccess, useApiMutation } from "@/api/mutations";
import { t } from "@/language";

interface DownloadProps<Format extends string> {
  label?: string;
  formats: Record<Format, string>;
  read: (format: NoInfer<Format>) => Parameters<typeof download>[0];
}

export function DownloadMenu<Format extends string>({
  label = t("button-export"),
  formats,
  read,
}: DownloadProps<Format>) {
  const saving = useApiMutation((format: Format) => download(read(format)));
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" leftSection={<Download />} loading={saving.isPending}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {(Object.keys(formats) as Format[]).map((format) => (
          <Menu.Item key={format} onClick={() => saving.mutate(format)}>
            {formats[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

interface ImportProps<Reply> {
  label?: string;
  send: (body: never) => Promise<{ data?: Reply }>;
  report: (reply: Reply) => string;
}

/** For the imports that are done by the time they reply. */
export function ImportButton<Reply>({ label = t("button-import"), send, report }: ImportProps<Reply>) {
  const reset = useRef<() => void>(null);
  const importing = useApiMutation((file: File) => send(upload(file)), { done: (reply) => showSuccess(report(reply)) });
  function chosen(file: File | null): void {
    if (file) importing.mutate(file);
    reset.current?.();
  }
  return (
    <FileButton onChange={chosen} resetRef={reset}>
      {(props) => (
        <Button variant="default" leftSection={<Upload />} loading={importing.isPending} {...props}>
          {label}
        </Button>
      )}
    </FileButton>
  );
}
