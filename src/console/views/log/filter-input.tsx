import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { Suggestions } from "../../ui/suggestions.tsx";

/** Each search is a request, so it waits for a pause in the typing. */
const PAUSE_MS = 500;

interface FilterInputProps {
  readonly label: string;
  readonly type: "search" | "date";
  readonly placeholder?: string;
  readonly suggestions?: readonly string[];
  readonly value: string | undefined;
  readonly onChange: (value: string) => void;
}

export function FilterInput(props: FilterInputProps): VNode {
  const { label, type, placeholder = label, suggestions, value = "", onChange } = props;
  const list = useId();
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    if (typed === value) return setTyped(undefined);
    const timer = setTimeout(() => onChange(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, value, onChange]);
  return (
    <>
      <input
        type={type as "search"}
        aria-label={label}
        placeholder={placeholder}
        list={suggestions && list}
        value={typed ?? value}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      {suggestions && <Suggestions id={list} values={suggestions} />}
    </>
  );
}
