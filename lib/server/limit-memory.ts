import { setFlagsFromString } from "node:v8";

/**
 * React ends each render with an Error, whose stack holds the Immediate that it ran in, and Node leaves that linked
 * to the Immediates of other requests. Under load, one long-lived socket or promise then keeps every later request
 * alive. A bound callback has no Immediate as its `this`, which breaks the chain.
 */
function unlinkImmediates(): void {
  globalThis.setImmediate = new Proxy(setImmediate, {
    apply: (original, _self, [callback, ...values]) => original(callback.bind(undefined, ...values)),
  });
}

/** Comes before Next loads, which keeps the `setImmediate` that it finds. */
export function limitMemory(): void {
  // With memory to spare, V8 lets the heap grow to four times what is alive before it collects.
  setFlagsFromString("--heap-growing-percent=30");
  unlinkImmediates();
}
