/** How to get one missing thing. */
export interface Advice {
  advice: string;
  command: string | null;
}

export interface Toolchain {
  /** Matches the failing tool's name. */
  tool?: RegExp;
  /** Matches a report that has no such tool. */
  text?: RegExp;
  version: Advice;
  command: Advice;
  reproducer: Advice;
}

export const AMD_GPU: Advice = {
  advice: "Name the GPU, or the target that you compile for.",
  command: "rocminfo | grep -E 'Marketing Name|gfx'",
};
export const NVIDIA_GPU: Advice = {
  advice: AMD_GPU.advice,
  command: "nvidia-smi --query-gpu=name,compute_cap --format=csv",
};

const PYTHON_VERSIONS: Advice = {
  advice: "Paste the versions of ROCm or CUDA and of your Python packages.",
  command: "python -m torch.utils.collect_env",
};
const VERBOSE_BUILD: Advice = {
  advice: "Paste the command that fails. A build prints its commands when it is verbose.",
  command: "cmake --build build --verbose",
};

export const CLANG: Toolchain = {
  tool: /^(?:clang|hip|hcc)/,
  version: {
    advice: "Paste the compiler's banner, which names the ROCm release and the LLVM commit.",
    command: "hipcc --version",
  },
  command: VERBOSE_BUILD,
  reproducer: {
    advice: "Add this flag to the failing command, and attach the preprocessed source and the .bc file for your GPU.",
    command: "-save-temps",
  },
};

/** The first that matches gives the advice. */
export const TOOLCHAINS: Toolchain[] = [
  CLANG,
  {
    tool: /^(?:llc|opt)$/,
    version: { advice: "Paste the version, and the commit if you built LLVM yourself.", command: "llc --version" },
    command: { advice: "Paste the whole command, with its -mtriple and -mcpu.", command: null },
    reproducer: { advice: "Attach the .ll, .bc or .mir file that you gave to the tool.", command: null },
  },
  {
    tool: /^lld$/,
    version: { advice: "Paste the linker's version.", command: "ld.lld --version" },
    command: VERBOSE_BUILD,
    reproducer: {
      advice: "Build again with this set, and attach the archive: it holds the linker's inputs and arguments.",
      command: "export LLD_REPRODUCE=repro.tar",
    },
  },
  {
    tool: /^flang/,
    version: { advice: "Paste the compiler's banner.", command: "flang --version" },
    command: VERBOSE_BUILD,
    reproducer: {
      advice: "Attach the Fortran source with the modules that it uses. This flag keeps the IR as well.",
      command: "-save-temps",
    },
  },
  {
    tool: /^iree-/,
    text: /iree-compile/,
    version: { advice: "Paste IREE's version.", command: "iree-compile --version" },
    command: { advice: "Paste the iree-compile command with all its flags.", command: null },
    reproducer: {
      advice: "Attach the input MLIR. If it is large, add this flag and attach the dispatch that fails.",
      command: "--iree-hal-dump-executable-sources-to=dump",
    },
  },
  {
    text: /\btriton\b/i,
    version: PYTHON_VERSIONS,
    command: { advice: "Paste the command that starts your script, with any TRITON_ variables.", command: null },
    reproducer: {
      advice: "Attach a script that launches the kernel. Run it with these set and attach the .mlir file too.",
      command: "export TRITON_ALWAYS_COMPILE=1 TRITON_REPRODUCER_PATH=repro.mlir",
    },
  },
  {
    tool: /^(?:nvcc|cicc|ptxas|nvlink)$/,
    text: /\bnvcc\b/,
    version: {
      advice: "Paste the CUDA toolkit's version. nvidia-smi shows only the driver's.",
      command: "nvcc --version",
    },
    command: VERBOSE_BUILD,
    reproducer: { advice: "Add this flag to the nvcc command, and attach the .ii and .ptx files.", command: "--keep" },
  },
  {
    text: /\b(?:xla|jaxlib|jax)\b/i,
    version: {
      advice: "Paste the versions of JAX and of ROCm or CUDA.",
      command: "python -c 'import jax; jax.print_environment_info()'",
    },
    command: { advice: "Paste the command that starts your script, with any XLA_FLAGS.", command: null },
    reproducer: {
      advice: "Run again with this set, and attach the folder as an archive.",
      command: "export XLA_FLAGS=--xla_dump_to=xla-dump",
    },
  },
  {
    text: /comgr|hiprtc|MIOpen|clBuildProgram/i,
    version: { advice: "Give the ROCm release.", command: "cat /opt/rocm/.info/version" },
    command: {
      advice: "The kernel is compiled at run time. Run again with these set, and paste the commands that they log.",
      command: "export AMD_COMGR_EMIT_VERBOSE_LOGS=1 AMD_COMGR_REDIRECT_LOGS=stderr",
    },
    reproducer: {
      advice: "Run again with this set, and attach the comgr-* folder that stays in the temporary directory.",
      command: "export AMD_COMGR_SAVE_TEMPS=1",
    },
  },
  {
    tool: /^python$/,
    text: /\b(?:py)?torch\b/i,
    version: PYTHON_VERSIONS,
    command: { advice: "Paste the command that starts your script.", command: null },
    reproducer: {
      advice: "Attach the smallest script that fails, with random tensors in place of your data.",
      command: null,
    },
  },
];
