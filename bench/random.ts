import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export interface Random {
  /** From 0 to `size` - 1. */
  below(size: number): number;
  /** The same with small values far more likely, as common words and popular targets are. */
  skewed(size: number): number;
  pick<Item>(items: readonly Item[]): Item;
  favour<Item>(items: readonly Item[]): Item;
  /** A word that no issue is likely to hold. */
  letters(length: number): string;
}

export function seeded(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  const below = (size: number): number => uniformInt(generator, 0, size - 1);
  const skewed = (size: number): number => Math.floor((size + 1) ** (below(1e6) / 1e6)) - 1;
  return {
    below,
    skewed,
    letters: (length) => Array.from({ length }, () => "bcdfghjklmnpqrtvwxz"[below(19)]).join(""),
    pick<Item>(items: readonly Item[]): Item {
      if (items.length === 0) throw new Error("There are too few issues to draw this parameter from.");
      return items[below(items.length)] as Item;
    },
    favour: <Item>(items: readonly Item[]) => items[skewed(items.length)] as Item,
  };
}
