import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

import { consoleCatalogues, widgetCatalogues } from "./catalogues.config.ts";

const gateway = process.env.GREENROOM_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  root: "console",
  plugins: [react(), consoleCatalogues(), widgetCatalogues()],
  resolve: { alias: { "@": `${import.meta.dirname}/console` } },
  // The gateway puts each response's nonce in place of this mark.
  html: { cspNonce: "CSP_NONCE" },
  build: {
    outDir: "../../services/gateway/greenroom_gateway/static/console",
    emptyOutDir: true,
    assetsInlineLimit: 0, // the policy allows no font from a data: address
    license: { fileName: "licenses.txt" },
    chunkSizeWarningLimit: 1000,
  },
  server: { proxy: { "/v1": gateway, "^/widget/[^/]+\\.json$": gateway } },
});
