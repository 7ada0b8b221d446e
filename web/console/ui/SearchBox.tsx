import { TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { Search } from "lucide-react";

import { withValue } from "@/editing/forms";

import { useParam } from "./address";

/** What is searched for lives in the address, so going back finds the same list. */
export function useSearchBox(label: string) {
  const [typed, setTyped] = useParam("q");
  const [q] = useDebouncedValue(typed, 200);
  const box = (
    <TextInput
      className="wide"
      type="search"
      maxLength={200}
      aria-label={label}
      placeholder={label}
      leftSection={<Search />}
      value={typed}
      onChange={withValue(setTyped)}
    />
  );
  return [q, box] as const;
}
