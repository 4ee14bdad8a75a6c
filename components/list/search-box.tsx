import { Search } from "lucide-react";
import type { ReactNode } from "react";

export function SearchBox({ query }: { query: string }): ReactNode {
  return (
    <search className="mb-4 block">
      <form action="/issues" className="relative">
        <Search className="pointer-events-none absolute top-2.5 left-3 text-muted" />
        <input
          type="search"
          name="q"
          aria-label="Search issues"
          defaultValue={query && `${query} `}
          placeholder="Words, a symbol, gfx942, MI300X, rocm:>=6.2, pass:greedy, label:crash"
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          className="input h-9 pl-9"
        />
      </form>
    </search>
  );
}
