/**
 * Data for a client component, as one string. React would visit each of its values twice on the server, to
 * write it and to read it back, which takes several times as long as JSON does. It must hold no Date.
 */
export type Packed<Value> = string & { readonly packed: Value };

export function pack<Value>(value: Value): Packed<Value> {
  return JSON.stringify(value) as Packed<Value>;
}

export function unpack<Value>(packed: Packed<Value>): Value {
  return JSON.parse(packed);
}
