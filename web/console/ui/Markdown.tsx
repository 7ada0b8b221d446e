import { useCallback } from "react";

import { markdown } from "../../widget/markdown";

/** Drawn by the widget's own code, so staff see what customers see, and markup stays text. */
export function Markdown({ text }: { text: string }) {
  const fill = useCallback((element: HTMLDivElement | null) => element?.replaceChildren(...markdown(text)), [text]);
  return <div className="prose" ref={fill} />;
}
