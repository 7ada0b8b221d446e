import { Modal, TextInput } from "@mantine/core";
import { getHotkeyHandler } from "@mantine/hooks";
import { Search, Settings } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";

import { useMe } from "@/account/me";
import { submitted, withValue } from "@/editing/forms";
import { t } from "@/language";
import { sectionsFor } from "@/settings/SettingsPage";
import { address } from "@/ui/address";

import { placesFor } from "./places";

export function Jump({ close }: { close: () => void }) {
  const me = useMe();
  const [, go] = useLocation();
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState(0);
  const places = [
    ...placesFor(me.isAdmin).flatMap((group) => group.places),
    ...(typed && me.isAdmin ? sectionsFor(me.role) : []).map(({ href, label }) => ({ href, label, icon: Settings })),
  ].filter(({ label, href }) => `${label} ${href}`.toLowerCase().includes(typed.trim().toLowerCase()));
  if (typed.trim())
    places.push({
      href: address("/knowledge", { q: typed }),
      label: t("jump-search-knowledge", { query: typed }),
      icon: Search,
    });
  const move = (by: number) => () => setChosen((chosen + by + places.length) % places.length);
  const title = t("jump-title");
  return (
    <Modal opened onClose={close} title={title}>
      <form
        onSubmit={submitted(() => {
          close();
          go(places[chosen]?.href ?? "/");
        })}
      >
        <TextInput
          aria-label={title}
          leftSection={<Search />}
          value={typed}
          onChange={withValue((text) => {
            setTyped(text);
            setChosen(0);
          })}
          onKeyDown={getHotkeyHandler([
            ["ArrowDown", move(1)],
            ["ArrowUp", move(-1)],
          ])}
          mb="xs"
          data-autofocus
        />
      </form>
      {places.map(({ href, label, icon: Icon }, at) => (
        <Link
          key={href + label}
          className="place"
          href={href}
          aria-current={at === chosen || undefined}
          onClick={close}
        >
          <Icon />
          {label}
        </Link>
      ))}
    </Modal>
  );
}
