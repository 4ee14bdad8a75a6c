import { randomInt } from "node:crypto";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export interface Random {
  /** From 0 to `size` - 1. */
  below(size: number): number;
  /** The same with small values far more likely, as common words and popular targets are. */
  skewed(size: number): number;
  pick<Item>(items: readonly Item[]): Item;
  favour<Item>(items: readonly Item[]): Item;
}

export function seeded(seed: number = randomInt(2 ** 31)): Random {
  const generator = xoroshiro128plus(seed);
  const below = (size: number): number => uniformInt(generator, 0, size - 1);
  const skewed = (size: number): number => Math.floor((size + 1) ** (below(1e6) / 1e6)) - 1;
  return {
    below,
    skewed,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item,
    favour: <Item>(items: readonly Item[]) => items[skewed(items.length)] as Item,
  };
}
