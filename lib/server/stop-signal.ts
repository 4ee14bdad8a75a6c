/** The listeners stay: under npm, one Ctrl-C arrives twice, and the second must not kill. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => resolve());
  });
}
