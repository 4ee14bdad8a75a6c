import type { Duplex } from "node:stream";
import type { Caps } from "./caps";
import { type Installation, mountArguments } from "./mounts";
import type { InputFile } from "./types";

export interface Job {
  installation: Installation | null;
  argv: string[];
  /** Read-only, in the working folder. The names must be safe ones. */
  files?: (InputFile & { isProgram?: boolean })[];
  environment?: Record<string, string>;
  /** Its standard output is a product, to be kept apart from what it says. */
  keepsStdout?: boolean;
  /** Is given the other end of the job's descriptor 3. */
  talk?: (channel: Duplex) => void;
}

export const JOB_FOLDER = "/job";
export const [CHANNEL_FD, STATUS_FD, FIRST_FILE_FD] = [3, 4, 5];
const ISOLATION = "--unshare-all --unshare-user --disable-userns --die-with-parent --new-session --cap-drop ALL";

/** Inputs come by descriptor and all writing is to memory, so nothing is left on disk however a job ends. */
export async function bwrapArguments(job: Job, hidden: string[], caps: Caps): Promise<string[]> {
  const environment = Object.entries({ PATH: "/usr/bin:/bin", ...job.environment });
  return [
    ISOLATION.split(" "),
    ["--hostname", "sandbox", "--json-status-fd", `${STATUS_FD}`, "--clearenv"],
    ...environment.map(([name, value]) => ["--setenv", name, value]),
    ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--size", `${caps.diskBytes}`, "--tmpfs", "/tmp"],
    await mountArguments(job.installation, hidden),
    ...(job.files ?? []).map(({ name, isProgram }, index) => [
      ...["--perms", isProgram ? "0555" : "0444"],
      ...["--file", `${FIRST_FILE_FD + index}`, `${JOB_FOLDER}/${name}`],
    ]),
    ["--dir", JOB_FOLDER, "--chdir", JOB_FOLDER, "--remount-ro", "/", "--"],
    // Set inside, the process cap counts this sandbox's processes only.
    ["nice", "-n", "19", "prlimit", "--core=0", `--nproc=${caps.processes}`, `--as=${caps.memoryBytes}`],
    [`--cpu=${Math.ceil(caps.cpuSeconds)}`, `--fsize=${caps.fileBytes}`, "--", ...job.argv],
  ].flat();
}
