export interface CrashDetails {
  target?: string;
  rocm?: string;
  pass?: string;
  message?: string;
  kernel?: string;
  frame?: string;
}

/** What llc prints when it meets a fatal error. */
export function crashLog({
  target = "gfx942",
  rocm = "6.4.1",
  pass = "Greedy Register Allocator",
  message = "no lane left for the spill",
  kernel = "_Z12WinogradConvPfS_i",
  frame = "llvm::SIFrameLowering::emitPrologue",
}: CrashDetails = {}): string {
  return [
    `LLVM ERROR: ${message}`,
    "Stack dump:",
    `0.\tProgram arguments: /opt/rocm-${rocm}/llvm/bin/llc -mcpu=${target} -O2 -g kernel.ll`,
    "1.\tRunning pass 'CallGraph Pass Manager' on module 'kernel.ll'.",
    `2.\tRunning pass '${pass}' on function '@${kernel}'`,
    " #0 0x000055d0c1a01000 llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (llc+0x1a01000)",
    ` #1 0x000055d0c1a02000 ${frame}(llvm::MachineFunction&) const (llc+0x1a02000)`,
    "",
  ].join("\n");
}
