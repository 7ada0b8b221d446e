import { defineConfig } from "vite";

import { widgetCatalogues, widgetTextFiles } from "../catalogues.config.ts";

export default defineConfig({
  root: import.meta.dirname,
  publicDir: false,
  plugins: [widgetCatalogues(), widgetTextFiles()],
  build: {
    lib: { entry: "embed.ts", formats: ["iife"], name: "GreenroomWidget", fileName: () => "widget.js" },
    outDir: "../../services/gateway/greenroom_gateway/static/widget",
    emptyOutDir: true,
    // The first Safari with adopted style sheets, which a host page's CSP does not block.
    target: ["es2022", "safari16.4"],
  },
});
