import { useEffect, useState } from "react";

/**
 * Fetches what a page can do without, and again whenever `version` is another object. It uses REST,
 * since server actions wait in one queue and this must not hold up a click.
 */
export function useFetched<Value>(url: string | null, version?: unknown): Value | null {
  const [value, setValue] = useState<Value | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `version` is there to set it off
  useEffect(() => {
    if (url === null) return;
    const controller = new AbortController();
    fetch(url, { signal: controller.signal })
      .then(async (response) => setValue(response.ok ? await response.json() : null))
      .catch(() => {});
    return () => controller.abort();
  }, [url, version]);
  return value;
}
