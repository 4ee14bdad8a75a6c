import { useEffect, useEffectEvent, useState } from "react";
import type { Result } from "@/lib/result";
import { callAction } from "./call-action";

/** Asks the server once, when the component appears. Null until it answers. */
export function useLoaded<Value>(load: () => Promise<Result<Value>>): Result<Value> | null {
  const [result, setResult] = useState<Result<Value> | null>(null);
  const start = useEffectEvent(() => callAction(load).then(setResult));
  useEffect(() => {
    start();
  }, []);
  return result;
}
