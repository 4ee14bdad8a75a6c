import { oneOf } from "./options";

// These match a flag's name, without its dashes and its value.

/** What tunes LLVM's passes: given to llc and opt as it is, and to clang after -mllvm. */
export const TUNING = oneOf(String.raw`
  (?:amdgpu|amdhsa|nvptx|nvvm|r600|si|spirv|openmp-opt|attributor|structurizecfg|enable|disable|verify)-[\w-]+
  (?:unroll|pragma-unroll|inline|inlinehint|inlinedefault|inlinecold|vectorize|vectorizer|slp|licm|gvn|sroa|lsr)-[\w-]+
  (?:simplifycfg|instcombine|jump-threading|loop|unswitch|scalar-evolution|memdep|memssa|dse|early|machine)-[\w-]+
  (?:misched|sched|regalloc|greedy|split-spill|tail|join|combiner|sink|spec-exec|phi|two-entry-phi|force-vector)-[\w-]+
  (?:global|fast)-isel(?:-abort)? new-reg-bank-select (?:[sv]gpr-|wwm-)?regalloc stress-regalloc optimize-regalloc
  misched pre-RA-sched post-RA-scheduler opt-bisect-limit opaque-pointers tail-dup-size scalarize-load-store
  fp-contract denormal-fp-math(?:-f32)? expand-(?:div-rem|fp-convert)-bits mem-intrinsic-expand-size
  print-(?:before|after)(?:-all|-isel)? print-module-scope filter-print-funcs pass-remarks(?:-missed|-analysis)?
  debug debug-only debug-pass debug-pass-manager stats time-passes`);

const TARGET_CHOICE = "mtriple march mcpu mattr O[0-3sz]? passes relocation-model code-model frame-pointer";

export const LLC = oneOf(`${TARGET_CHOICE}
  x run-pass (?:start|stop)-(?:before|after) filetype asm-verbose show-mc-encoding simplify-mir compile-twice float-abi
  (?:function|data)-sections addrsig dwarf-version debugger-tune trap-unreachable no-integrated-as stack-size-section`);

export const OPT = oneOf(`${TARGET_CHOICE}
  p S aa-pipeline data-layout strip-debug debugify(?:-each)? mem2reg sroa instcombine instsimplify simplifycfg gvn licm
  inline always-inline structurizecfg infer-address-spaces load-store-vectorizer atomic-expand codegenprepare indvars
  early-cse a?dce dse sccp reassociate lcssa lowerswitch fix-irreducible unify-loop-exits attributor globalopt`);

/** What follows -f or -fno-. */
const FEATURES = String.raw`
  (?:fast|unsafe|finite|associative|reciprocal|rounding|trapping)-math(?:-only|-optimizations)? math-errno signed-zeros
  honor-(?:nans|infinities) approx-func fp-(?:contract|model|exception-behavior|eval-method) denormal-fp-math(?:-f32)?
  (?:gpu|cuda|hip|openmp|sycl|offload)-[\w-]+ openmp native-half-[\w-]+ allow-half-[\w-]+ atomic-[\w-]+ cx-[\w-]+
  (?:cxx-)?exceptions rtti threadsafe-statics sized-deallocation aligned-allocation coroutines char8_t blocks permissive
  (?:unroll|reroll)-loops (?:slp-|tree-)?vectorize inline(?:-[\w-]+)? builtin(?:-\w+)? freestanding jump-tables common
  strict-[\w-]+ wrapv trapv (?:un)?signed-char short-(?:enums|wchar) delete-null-pointer-checks finite-loops
  omit-frame-pointer optimize-sibling-calls (?:function|data)-sections pic PIC pie PIE (?:half-no-)?semantic-interposition
  visibility(?:-[\w-]+)? apply-global-visibility-to-externs stack-(?:protector(?:-\w+)?|clash-protection) cf-protection
  sanitize(?:-(?:recover|trap|address-use-after-scope))? lto global-isel convergent-functions addrsig autolink ident
  (?:asynchronous-)?unwind-tables dwarf2-cfi-asm standalone-debug debug-(?:info-for-profiling|macro) discard-value-names
  ms-(?:extensions|compatibility(?:-version)?) declspec gnuc-version gnu-keywords deprecated-macro delayed-template-parsing
  (?:template|constexpr|bracket)-(?:depth|steps|backtrace-limit) error-limit syntax-only verbose-asm integrated-as
  skip-odr-check-in-gmf include-default-header declare-opencl-builtins experimental-new-pass-manager legacy-pass-manager
  emulated-tls merge-all-constants zero-initialized-in-bss trivial-auto-var-init verify-intermediate-code enable-matrix`;

/** What follows -m or -mno-. */
const MACHINE = String.raw`
  cpu arch tune cumode wavefrontsize(?:32|64) xnack sram-?ecc tgsplit amdgpu-[\w-]+ unsafe-fp-atomics printf-kind
  code-object-(?:version|v\d) cmodel 64 32 sse[\d.]* avx\w* fma f16c`;

const features = FEATURES.trim().split(/\s+/).join("|");
const machine = MACHINE.trim().split(/\s+/).join("|");
const CLANG = String.raw`
  O(?:[0-4szg]|fast)? g(?:[0-3]|gdb[0-3]?|dwarf(?:-\d)?|line-(?:tables|directives)-only|(?:no-)?column-info)? std x S w
  W[\w+#-]* R(?:no-)?pass(?:-missed|-analysis)? pedantic(?:-errors)? cl-[\w-]+ nostdinc(?:\+\+)? nobuiltininc pthread
  emit-llvm cuid gpu-max-threads-per-block nogpulib no-offloadlib f(?:no-)?(?:${features}) m(?:no-)?(?:${machine})`;

export const DRIVER = oneOf(`${CLANG}
  c target language stdlib ansi offload-arch cuda-gpu-arch amdgpu-target (?:cuda|offload)-(?:device|host)-only
  nogpuinc no-offload-inc nocuda(?:inc|lib) cuda-feature (?:no-)?cuda-noopt-device-debug Qunused-arguments`);

/** Also what may follow -Xclang. */
export const CC1 = oneOf(`${CLANG}
  (?:aux-)?(?:triple|target-cpu|target-feature) target-(?:abi|sdk-version) tune-cpu emit-(?:obj|llvm-bc|llvm-uselists|codegen-only)
  disable-(?:free|llvm-(?:verifier|passes|optzns)|O0-optnone|lifetime-markers) clear-ast-before-backend discard-value-names
  main-file-name pic-(?:level|is-pie) vectorize-(?:loops|slp) debug-info-kind debugger-tuning dwarf-version stack-protector
  m(?:relocation-model|frame-pointer|constructor-aliases|relax-all|thread-model|reassociate|enable-[a-z-]+)
  relaxed-aliasing (?:no-)?opaque-pointers (?:no-)?enable-noundef-analysis`);

/** No path fits in it. */
export const PLAIN_VALUE = /^(?:[\w+,.:;=<>()*-]|\{target\})*$/;

/** The exceptions within the families above, and passes that are given a file or write one. */
export const TOUCHES_FILES =
  /(?:^|[-<;,(=])(?:file(?:name)?|path|dir|directory|output|plugin|profile|replay|model|channel|dump|view|dot|dotcfg|export|summaries|gpubinary|prefix)(?:$|[-=>;,)])/;
export const ONLY_SOUNDS_SO = oneOf("main-file-name m?(?:relocation|code|thread)-model ffp-model");
