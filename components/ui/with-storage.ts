/** The browser's storage can be full or forbidden, and nothing that it holds is worth an error. */
export function withStorage<Value>(use: (storage: Storage) => Value): Value | null {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
