export const HOW_TO_ADD_COMPILERS =
  'To add compilers, install LLVM and clang (on Debian or Ubuntu, "apt install llvm-19 clang-19") or ROCm under /opt, or name their folders in ICEBOX_TOOLCHAINS.';

/** The open issues whose reproducers failed, and compile on the newest toolchain. */
export const WORKS_NOW_QUERY = "is:open is:works-now";

export const NO_WORKER = 'No worker is running. Start "icebox worker", or serve with ICEBOX_RUN_JOBS above 0.';
