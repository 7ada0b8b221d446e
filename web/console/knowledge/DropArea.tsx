import { useState } from "react";
import type { DragEvent, ReactNode } from "react";

import { client } from "@/api/client";
import { upload } from "@/api/files";
import { showError, useApiMutation } from "@/api/mutations";
import { labelled } from "@/language/formats";
import { errorMessage } from "@/language/problems";

/** Each file is an import of its own, so one that is refused does not stop the others. */
export function useFileImport(done?: () => void) {
  async function send(files: File[]) {
    for (const file of files) {
      await client
        .POST("/v1/knowledge/imports", { body: upload(file) })
        .catch((error) => showError(labelled(file.name, errorMessage(error))));
    }
    return {};
  }
  return useApiMutation(send, { done });
}

/** Takes files dropped anywhere on the page. */
export function DropArea({ onFiles, children }: { onFiles?: (files: File[]) => void; children: ReactNode }) {
  const [over, setOver] = useState(false);
  function dragged(event: DragEvent): void {
    if (!onFiles || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  }
  const style = { minHeight: "100%", outline: over ? "2px dashed var(--good-mark)" : undefined, outlineOffset: -8 };
  return (
    <div style={style} onDragOver={dragged} onDragLeave={dragged} onDrop={dragged}>
      {children}
    </div>
  );
}
