import { useRef } from "react";
import { useLocation } from "wouter";

import { api, enter } from "@/api/client";
import { keepFor, reloadAt } from "@/editing/kept";
import { Shell } from "@/shell/Shell";
import { Loaded } from "@/ui/Loaded";

import { Join } from "./Join";
import { chosenAmong, MeContext } from "./me";
import { SignIn } from "./SignIn";

/** Decides between joining, signing in and the console itself. */
export function Entrance() {
  const [path] = useLocation();
  const session = api.useQuery("get", "/v1/session");
  const entered = useRef<string>(null);
  if (path === "/join") return <Join />;
  return (
    <Loaded query={session}>
      {({ email, name, workspaces }) => {
        const here = chosenAmong(workspaces);
        if (!email || !here) return <SignIn />;
        const who = `${email} ${here.workspace}`;
        if ((entered.current ??= who) !== who) {
          reloadAt("/"); // what has been read so far was somebody else's
          return null;
        }
        enter(here.workspace);
        keepFor(email, here.workspace);
        return (
          <MeContext value={{ ...here, email, name: name || email, workspaces, isAdmin: here.role !== "agent" }}>
            <Shell />
          </MeContext>
        );
      }}
    </Loaded>
  );
}
