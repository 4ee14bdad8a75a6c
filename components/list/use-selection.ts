import { useRef, useState } from "react";

export interface Selection {
  /** Those on this page. */
  numbers: number[];
  /** Every match, on all pages. */
  isEverything: boolean;
  /** With `extend`, also those between it and the last one toggled. */
  toggle(number: number, extend: boolean): void;
  set(numbers: number[] | "everything"): void;
}

export function useSelection(shown: number[]): Selection {
  const [picked, set] = useState<number[] | "everything">([]);
  const anchor = useRef<number | null>(null);
  // An edit can take an issue off the page, and then it is no longer selected.
  const numbers = picked === "everything" ? shown : shown.filter((number) => picked.includes(number));

  function toggle(number: number, extend: boolean): void {
    const ends = [number, extend ? (anchor.current ?? number) : number]
      .map((end) => shown.indexOf(end))
      .filter((place) => place >= 0);
    const range = shown.slice(Math.min(...ends), Math.max(...ends) + 1);
    anchor.current = number;
    set(numbers.includes(number) ? numbers.filter((known) => !range.includes(known)) : [...numbers, ...range]);
  }

  return { numbers, isEverything: picked === "everything", toggle, set };
}
