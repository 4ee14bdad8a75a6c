import { createPostgresDatabase, TEST_SERVER_URL } from "./postgres";
import { startRoundRobinProxy } from "./round-robin-proxy";
import { type Environment, type RunningCommand, startCommand, startTracker, type Tracker } from "./tracker";

/** Two app processes behind a proxy, and a worker that alone runs compilers, on one new PostgreSQL database. */
export async function startCluster(overrides: Environment = {}): Promise<Tracker> {
  if (!TEST_SERVER_URL) throw new Error("Several processes need a PostgreSQL. Set TEST_DATABASE_URL.");
  const database = await createPostgresDatabase(TEST_SERVER_URL);
  const proxy = await startRoundRobinProxy();
  const env = { ...overrides, DATABASE_URL: database.url, ICEBOX_URL: proxy.url };
  const processes: RunningCommand[] = [];
  const output = (): string => processes.map((each) => each.output()).join("\n");

  async function startApp(): Promise<Tracker> {
    const app = await startTracker({ ...env, ICEBOX_RUN_JOBS: "0" });
    processes.push(app);
    proxy.add(Number(app.env.PORT));
    return app;
  }

  async function stop(): Promise<void> {
    const hasLostProcess = processes.some((each) => each.hasEnded());
    proxy.stop();
    await Promise.all(processes.map((each) => each.stop()));
    await database.remove();
    if (hasLostProcess) throw new Error(`A process of the cluster ended by itself.\n${output()}`);
  }

  // All at once, as after a reboot, so that they race to migrate the database.
  processes.push(startCommand(["worker"], { ICEBOX_RUN_JOBS: "1", ...env }));
  const apps = [startApp(), startApp()] as const;
  await Promise.allSettled(apps);
  try {
    const [first] = await Promise.all(apps);
    return { ...first, url: proxy.url, output, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
