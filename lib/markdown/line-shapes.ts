/**
 * What lines of machine text look like. Each shape is tried on a line's first few hundred characters, without
 * its indentation, so none can take long. Shapes are joined into one expression: no flags, no back-references.
 */
export type ShapeTable = Readonly<Record<string, readonly RegExp[]>>;

/** Shapes that nobody types as prose. One such line is a dump. */
export const CERTAIN_SHAPES: ShapeTable = {
  "LLVM crash report": [
    /^Stack dump(?::$| without symbol names)/,
    /^\d+\.\s+(?:Program arguments:|Running pass ["']|<eof> parser|\S+:\d+:\d+: )/,
    /^PLEASE (?:submit a bug report|ATTACH THE FOLLOWING)/,
    /^Preprocessed source\(s\) and/,
    /^(?:LLVM ERROR:|UNREACHABLE executed|In function: \S+$|Exception Code: 0x)/,
    /^\*\*\* [^*]*[^*\s](?: \*\*\*.*)?$/,
    /^- (?:function: {2,}|basic block: %|instruction: .*[%$]|operand \d+: {2,}|(?:liverange|[vp]\. register): +[[%$])/,
  ],
  "stack frame": [
    /^(?:[\w./-]+)?#\d+\s+(?:0x[\da-f]{4}|<signal handler|\S+ \(.*\) (?:at|from) \S+$)/,
    /^#\d+ {2,}\S*(?:::|\s\()/,
    /^(?:\* )?(?:frame|thread) #\d+[:,] (?:0x|name =|queue =|stop reason|[\w:]+\(.*\))/,
    /^\d+\s+\S+\s+0x[\da-f]{8}/,
    /^[^\s(]*(?:\([^\s)]*\) ?)?\[0x[\da-f]+\]$/,
    /^0x[\dA-Fa-f]{6,}(?:[,:]| in | \(| - |$| [\w:~]+\()/,
    /^(?:[\da-f]{2} [\da-f`]{8,} .*)?[\w.-]+![\w:~<>]+\+0x[\da-f]+/,
    /^File "[^"]+", line \d+/,
    /^(?:Traceback \(most recent call last\)|Stacktrace|[Ss]tack backtrace|Backtrace|Call [Ss]tack):$/,
    /^(?:Current thread|Thread) (?:0x[\da-f]+|\d+) [("]/,
    /^(?:During handling of the above exception|The above exception was the direct cause)/,
    /^\[\d+\] (?:[\w.#!"]+\(|macro expansion|top-level scope)/,
    /^@ (?:[\w.]+ )?\S+:\d+/,
    /^(?:\S+ |unknown function \(ip: \w+\) )?at \S*[/\\]\S+(?::\d+(?: \[inlined\])?| \(unknown line\))$/,
    /^\d+: +(?:0x[\da-f]+ - |<?\w+::\S|rust_begin_unwind)/,
    /^thread '[^']*' (?:\(\d+\) )?panicked at/,
  ],
  diagnostic: [
    /^(?:<[\w -]+>|(?:[A-Z]:)?[^\s:`]+)(?::\d+){1,2}: (?:fatal error|internal compiler error|error|warning|note|remark|required from)\b/,
    /^(?:[A-Z]:)?[^\s:`(]+\(\d+(?:, ?\d+)?\): (?:fatal |internal )?(?:error|warning|note)\b/,
    /^(?:[a-z/][^\s:`]*: )?(?:[A-Z]:)?[^\s:`]+\.\w+:\d+:(?:\d+:)?(?:$| .*(?:::|Assertion|\(.*\):))/,
    /^[a-z/.][^\s:`]*: (?:fatal error|internal compiler error|error|warning|note|line \d+|\S+: command not found):?\s/,
    /^(?:loc\(.*\): error:|fatal error: |error\[E\d+\]|In file included from \S+:\d|Assertion failed: )/,
    /^(?:[^\s`]+: .*)?Assertion [`'].*' failed\.$/,
    /^Please (?:submit a full bug report,|include the complete backtrace with any bug report)/,
    /^(?:ptxas|nvcc|nvlink) (?:\S+, line \d+; )?(?:fatal|error|warning|info)\s*:/,
    /^\d+ (?:errors?|warnings?)(?: and \d+ errors?)? generated/,
    /^'[^']+' is not a recognized (?:processor|feature)/,
    /^(?:[a-z_][\w.]*\.)?[A-Z]\w+(?:Error|Exception): /,
    /^(?:failed to execute:|terminate called |what\(\): |Fatal Python error:|compilation terminated\.$)/,
    /^(?:Memory access fault by GPU node|:\d:\w+\.cpp\s*:|==\d+==|Program received signal|signal \(\d+\): )/,
    /^(?:[\w./-]+: )?(?:Segmentation fault|Aborted|Illegal instruction|Bus error)(?:\s+\(core dumped\))$/,
    /^>>> (?:referenced by|defined at|import |from \w+ import|[\w.]+(?:\(| = ))/,
  ],
  banner: [
    /^(?:[A-Z][\w()]* ){0,2}(?:clang|flang|LLVM|LLD) version [\d.]+[\w.+~-]*(?: \(.*)?$/,
    /^(?:Target: \w+-\w+-[\w-]+$|Thread model: \w+$|InstalledDir: |Configuration file: \S+$|Build config: \+)/,
    /^(?:HIP version *: [\d.]+-\w+$|nvcc: NVIDIA|Cuda compilation tools, release)/,
  ],
  "build log": [
    /^\[ *\d+(?:%|\/\d+)\] /,
    /^(?:g?make(?:\[\d+\])?: (?:\*\*\*|Entering|Leaving)|ninja: (?:build|error|Entering)|FAILED: \S+(?: errors\b.*)?$)/,
    /^(?:CMake (?:Error|Warning)(?: at |:)|-- (?:The \w+ compiler|Check|Detecting|Found|Configuring|Performing))/,
    /^(?:#\d+ (?:\d+\.\d+ |\[[\w -]*\d+\/\d+\]|DONE \d|ERROR:|CACHED)|\[ +(?:RUN|OK|FAILED|PASSED) +\]|\[ *\d+\.\d{6}\] )/,
    /^(?:\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[.,]\d|(?:INFO|WARNING|ERROR|DEBUG) \d\d-\d\d |[EFIW]\d{4} \d\d:\d\d)/,
    /^(?:\d+%\||==> [A-Z]+: |[\w:()]+: (?:Info|Warning|Error) \[\w+\] )/,
  ],
  "LLVM IR and MIR": [
    /^(?:; (?:ModuleID|Function Attrs|%bb\.|RUN:|CHECK)|source_filename = |target (?:triple|datalayout) = )/,
    /^(?:define|declare) [^@]*@[\w.$"-]+\(.*(?:[{),]|#\d+|nounwind|unnamed_addr)$/,
    /^(?:attributes #\d+ = \{.*\}$|![\w.]+ = (?:distinct )?!)/,
    /^@[\w.$"-]+ = (?:[\w()]+ ){0,6}(?:global|constant|alias) /,
    /^(?:\d+B\s+)?(?:(?:dead|undef|renamable|early-clobber) )*[%$][\w.-]+(?:[:(,]\S*(?: [%$]\S+)*)? = [\w"]/,
    /^(?:bb\.\d+[\w.-]*(?: \(.*\))?:|(?:liveins|successors|Function Live Ins): [%$])/,
    /^# (?:(?:End m|M)achine code for function|\*\*\* IR Dump)/,
    /^(?:func\.func|tt\.func|llvm\.func|gpu\.module|module attributes) .*[@{]/,
    /^#\w+ = (?:#\w+\.|loc\(|affine_map)/,
  ],
  SelectionDAG: [/^(?:t\d+|0x[\da-f]+): [\w,]+ = /, /^(?:Cannot select: (?:t\d|0x|intrinsic %)|SelectionDAG has \d+)/],
  "device listing": [
    /^(?:ROCk module (?:version \S+ )?is loaded|HSA System Attributes$|HSA Agents$|Agent \d+$)/,
    /^(?:[A-Z][\w ().#/-]{1,40}: {4,}|[A-Z]+_[A-Z_]+ +: )\S/,
    /^(?:\+[-=+]{20,}\+$|\| NVIDIA-SMI |={5,} \S.* ={5,}$)/,
  ],
  "source code": [
    /^#\s?(?:include ?[<"]\S+[>"]|pragma \w|define [A-Z_]|ifn?def \w+$|if (?:defined|!|[A-Z_]{2})|endif\b|!\/)/,
    /^(?:@(?:triton|torch|cuda)\.\w+(?:\(.*)?$|def \w+\(.*[:,(]$|from [\w.]+ import [\w, *]+$|import [\w.]+(?: as \w+)?$)/,
    /^for [\w, ]+ in [\w.]+\(.*\):$/,
  ],
};

/** A shell or debugger waiting for a command. What follows such a line is its output. */
export const PROMPT_SHAPES: ShapeTable = {
  prompt: [
    /^(?:\([\w.-]+\) )?(?:\$ [A-Za-z_./~]|[➜❯] )/,
    /^(?:\([\w.-]+\) )?(?:[\w.-]+@[\w.-]+:[^\s$#]*|\[[\w.-]+@[^\]]+\])[$#%] /,
    /^(?:(?:PS )?[A-Z]:\\[^>]*>|\((?:gdb|lldb|rocgdb|cuda-gdb)\) |julia> )/,
  ],
};

/** Shapes that a sentence can start with too. They make a dump unless the line has the words of one. */
export const LIKELY_SHAPES: ShapeTable = {
  command: [
    /^(?:sudo )?(?:[A-Z_][A-Z\d_]*=\S* )*(?:hipcc|hcc|nvcc|ptxas|(?:amd)?(?:clang|flang)(?:\+\+)?|gcc|g\+\+|llc|opt|(?:ld\.)?lld|(?:llvm|mlir|iree)-[a-z-]+|triton-opt|cmake|make|ninja|ctest|python3?|pytest|julia|bash|gdb|rocgdb|tar|unzip|curl|wget|cp|mv|rm|ls|cat|grep)(?:-\d+|\.exe)? +(?:--?[A-Za-z#]|[<.]|\S*[/=]|\S*[A-Za-z_]\d*\.[a-z])/,
    /^(?:sudo )?(?:git|pip3?|conda|apt(?:-get)?|dnf|docker|module|spack|cargo) (?:-\w|(?:clone|checkout|submodule|install|activate|update|run|pull|build|load|unload)\b)/,
    /^(?:(?:cd|mkdir|source) (?:-p )?\S+(?:$| &&)|export \w+=|(?:make|ninja|ctest)(?: install)?(?:$| +#))/,
    /^(?:[A-Z_][A-Z\d_]*=\S* )*(?:\.{1,2}\/[\w./+-]+(?:$| )|"?[~/][\w./+-]+"? +(?:--?[A-Za-z]|\S+\.[a-z]))/,
  ],
  instruction: [
    /^(?:(?:tail )?call [^@]*@[\w.$]+\(|(?:store|br|ret) (?:void$|label %|(?:volatile )?(?:i\d+|ptr|float|half|double|<\d)))/,
    /^(?:[sv]_[a-z\d_]+|(?:global|flat|buffer|scratch|ds)_[a-z\d_]+)\s+(?:[sva][\d[]|vcc|exec|\w+cnt\(|off\b)/,
    /^\.(?:amdgcn_target|amdhsa_\w+|globl|p2align|section|text$|visible|target sm_)/,
  ],
  statement: [
    /^(?:template ?<.*>$|(?:typedef|using|return|struct|namespace|class)\b.*[;{]$)/,
    /^(?:[\w:<>,*&"]+ +){0,8}[*&]*[\w:.<>-]+ ?(?:\(|<<<).*(?:[;{]|; *\}|\{\})(?: *\/\/.*)?$/,
    /^(?:[\w:<>,*&]+ +){0,6}[*&]*[\w.>-]+(?:\[.*\])? ?[-+*/|&^]?= ?\S.*;(?: *\/\/.*)?$/,
    /^(?:extern "C" )?__(?:global|device|host|kernel)(?:__)? [\w\s:<>*&]*\(.*[,()]$/,
  ],
};

/** Tools write these in full sentences, and so do people. They make a dump unless the writer speaks of themselves. */
export const MESSAGE_SHAPES: ShapeTable = {
  message: [/^(?:error|warning|remark|ERROR|FATAL|Fatal Error): \S/, /^(?:Segmentation fault|Aborted|Killed)$/],
};

/** Too little to go on alone, but part of any dump that they touch. */
export const FRAGMENT_SHAPES: ShapeTable = {
  code: [
    /^(?:\/\/|\/\*|\*\/|; |[{}]|[\])]+[;,]?$)/,
    /^[a-z_.\d][\w.$-]*:(?:\s+;.*)?$/,
    /^[A-Za-z_][\w.]*(?:=\S+$| = \S)/,
  ],
  "source excerpt": [/^\d+ +\|(?: |$)/, /^(?:\| *)?[~ ]*\^[~^ ]*$/, /^\| *~+$/, /^(?:\.\.\.|\[\.\.\.\]|…)$/],
  "log line": [
    /^(?:\*{7,}$|== \w|Extension modules: |[\w.-]+> |\([\w -]+pid=\d+\) )/,
    /^(?:note|Error|[A-Z]{4,}): /,
    /^(?:-- |--?[A-Za-z]\S*(?: \\)?$|>>> |\d+\.\t)/,
  ],
  "wrapped signature": [/^(?:const |>|\w+::)\S*.*::/],
};

/** Markdown for a rule or a heading too, so they join only a dump that is directly next to them. */
export const DIVIDER_SHAPES: ShapeTable = {
  ruler: [/^(?:={3,}|-{5,})$/],
  "machine verifier banner": [/^# (?:After|Before) [A-Z]/],
};

/** What build tools, CI and process launchers put before each line. */
export const LOG_PREFIX: RegExp =
  /^(?:\[[^\]]{1,60}\]:?|\([\w -]{1,40}pid=\d+\)|[\w.-]{1,60}>|\d{4}-\d\d-\d\dT[\d:.]+Z|\d+:|E {2,})\s+/;
