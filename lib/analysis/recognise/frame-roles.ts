import { anyOf } from "../pattern";
import type { Frame } from "../types";
import type { RawFrame } from "./frame-formats";

/** Frames that report a failure. Whatever they called is reporting too. */
const REPORTING = anyOf([
  /^llvm::install_\w+_handler$/,
  /^llvm::sys::(?:PrintStackTrace|RunSignalHandlers|CleanupOnSignal|Process::Exit|RunInterruptHandlers)$/,
  /(?:Signal|Crash|Error|Diagnostic|Failure|Terminate)Handler(?:Impl)?$|^HandleAbort$|(?:sig|signal|segv|crash|sigdie)_?handler$/,
  /^llvm::CrashRecoveryContext(?:Impl)?::Handle(?:Exit|Crash)$|^CrashRecoveryContextImpl::HandleCrash$/,
  /^_*(?:GI_+)?(?:restore_rt|sigtramp|raise|gsignal|abort|pthread_kill\w*|assert\w*|wassert|exit|run_exit_handlers)$/,
  /^(?:llvm::)?(?:report_fatal_error|report_bad_alloc_error|llvm_unreachable_internal|reportFatal\w+Error)$/,
  /^(?:llvm::)?report(?:GISel\w+|TranslationError|FastISelFailure)$/,
  /^llvm::(?:LLVMContext::(?:diagnose|emitError)|MCContext::report\w+|MachineInstr::emit\w*Error)$/,
  /::(?:handleDiagnostics|EmitCurrentDiagnostic)$|^mlir::(?:InFlightDiagnostic::|detail::DiagnosticEngineImpl::)/,
  /^(?:std::terminate|std::__throw_\w+|std::__glibcxx_assert_fail|__cxa_(?:re)?throw|__cxxabiv1::__terminate|__gnu_cxx::__verbose_terminate_handler)$/,
  /^(?:std|core)::(?:panicking|backtrace\w*|sys(?:_common)?::backtrace)::|^rust_begin_unwind$|^core::(?:option|result)::\w+_failed$/,
  /^(?:c10::(?:Error::Error|detail::torch\w+Fail)|i?jl_(?:throw|errorf?|critical_error)|(?:absl|tsl|google)::\S*LogMessage\S*)$/,
  /^(?:RaiseException|KiUserExceptionDispatcher|_?CxxThrowException)$/,
]);

const REPORTING_FILE = /\b(?:ErrorHandling\.cpp|Signals\.(?:inc|cpp))\b/;

const SYSTEM_LIBRARY = anyOf(
  [
    /(?:^|[\\/])(?:lib(?:c|pthread|stdc\+\+|c\+\+(?:abi)?|gcc_s|dl|dyld|system_\w+)[.-]|ld-linux|linux-vdso|dyld$)/,
    /(?:ntdll|kernel32|kernelbase|ucrtbased?|vcruntime\w+)\.dll/,
    /glibc|sysdeps\/|^(?:\.\/)?(?:nptl|stdlib|assert|signal|csu|intl|malloc|libio|string)\//,
  ],
  "i",
);
const SYSTEM_FUNCTION =
  /^(?:__GI_|__libc_|_int_(?:free|malloc)|malloc_printerr|__mem(?:cpy|move|set|cmp)|__str(?:len|cmp)|_dl_|_nl_)/;

/** What every stack of its program ends in. */
const DRIVER = anyOf([
  /^(?:main|_start|start|start_thread|clone3?|cc1_main|clang_main|ExecuteCC1Tool|compileModule|lld_main|optMain)$/,
  /(?:PassManager(?:Impl)?|MachineFunctionPass|PassAdaptor|PassModel)::run\w*$/,
  /^clang::(?:driver::|[eE]mitBackendOutput|ParseAST|ExecuteCompilerInvocation|(?:FrontendAction|CompilerInstance|CodeGenAction)::Execute)/,
  /^llvm::(?:CrashRecoveryContext::RunSafely|function_ref::)|^clang::BackendConsumer::HandleTranslationUnit$/,
]);

/** A stack cut above this frame has lost its top, whatever the handlers took. */
const LATEST_FIRST_FRAME = 20;

/** Marks the frame that failed, and the frames that say nothing about the failure. */
export function assignRoles(stack: RawFrame[]): Frame[] {
  const firstDriver = stack.findIndex(({ name }) => name !== null && DRIVER.test(name));
  // The cold code that calls abort is LLVM's error reporting, which a symbolizer names after its neighbour.
  const isMisnamed = ({ isCold, name, number }: RawFrame, index: number): boolean =>
    isCold && /^llvm::/.test(name ?? "") && (index === 0 ? number !== 0 : stack[index - 1]?.name === "abort");
  const isReporting = (frame: RawFrame, index: number): boolean =>
    (firstDriver === -1 || index < firstDriver) &&
    (REPORTING.test(frame.name ?? "") || REPORTING_FILE.test(frame.place) || isMisnamed(frame, index));
  const lastReporting = stack.findLastIndex(isReporting);
  let isTopOpen = (stack[0]?.number ?? 0) <= LATEST_FIRST_FRAME;
  let isBelowUnnamed = false;

  return stack.map(({ name, place, location }, index): Frame => {
    const isSystem = SYSTEM_LIBRARY.test(place) || SYSTEM_FUNCTION.test(name ?? "");
    if (index <= lastReporting || isSystem) {
      isBelowUnnamed = false;
      return { name, location, role: "noise" };
    }
    if (name === null) {
      isBelowUnnamed = true;
      return { name, location, role: "frame" };
    }
    const isDriver = DRIVER.test(name);
    // A driver below unnamed frames is only the first frame that happens to have a symbol.
    const isTop = isTopOpen && !(isDriver && (isBelowUnnamed || name.includes("start")));
    isTopOpen = false;
    return { name, location, role: isTop ? "top" : isDriver ? "noise" : "frame" };
  });
}
