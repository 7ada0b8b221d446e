import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import "./look/colors.css";
import "./look/mantine.css";
import "./look/parts.css";

import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";

import { Entrance } from "@/account/Entrance";
import { queries } from "@/api/client";
import { locale } from "@/language";
import { theme } from "@/look/theme";

const nonce = document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? "";
// Where the scroll lock of Mantine's dialogs looks for it.
Object.assign(window, { __webpack_nonce__: nonce });
document.documentElement.lang = locale;

createRoot(document.getElementById("root")!).render(
  <MantineProvider theme={theme} defaultColorScheme="auto" getStyleNonce={() => nonce}>
    <QueryClientProvider client={queries}>
      <Notifications position="top-center" limit={3} />
      <Entrance />
    </QueryClientProvider>
  </MantineProvider>,
);
