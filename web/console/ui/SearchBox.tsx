import { TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { Search } from "lucide-react";

import { valueHandler } from "@/editing/forms";

import { useParam } from "./address";

export function SearchBox({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}) {
  return (
    <TextInput
      className="wide"
      type="search"
      maxLength={200}
      aria-label={label}
      placeholder={label}
      leftSection={<Search />}
      value={value}
      onChange={valueHandler(onChange)}
    />
  );
}

/** What is searched for lives in the address, so going back finds the same list. */
export function useSearchBox(label: string) {
  const [typed, setTyped] = useParam("q");
  const [q] = useDebouncedValue(typed, 200);
  return [q, <SearchBox label={label} value={typed} onChange={setTyped} />] as const;
}
