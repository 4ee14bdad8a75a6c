interface Demangler {
  memory: WebAssembly.Memory;
  demangle_any(pointer: number, length: number): [pointer: number, length: number];
  __wbindgen_malloc(length: number, alignment: number): number;
  __wbindgen_free(pointer: number, length: number, alignment: number): void;
}

const MANGLED = /^_?(_[ZR][\w$.]{2,8000})$/;
const DEVICE_STUB = "__device_stub_";

let compiled: WebAssembly.Module | undefined;
let demangler: Demangler | undefined;

// The package's entry point imports its WebAssembly as a module, which Node and esbuild refuse. Built-ins are
// fetched at run time so that no bundler follows the path and copies node_modules into the build.
function compile(): WebAssembly.Module {
  const { resolve } = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const path = resolve(["gecko-profiler-demangle", "index_bg.wasm"].join("/"));
  return new WebAssembly.Module(process.getBuiltinModule("node:fs").readFileSync(path));
}

function instantiate(module: WebAssembly.Module): Demangler {
  // The one import sets up a table of JavaScript values, which demangling never touches.
  const imports = { "./index_bg.js": { __wbindgen_init_externref_table: (): void => {} } };
  return new WebAssembly.Instance(module, imports).exports as unknown as Demangler;
}

function run(wasm: Demangler, symbol: string): string {
  const input = wasm.__wbindgen_malloc(symbol.length, 1);
  Buffer.from(wasm.memory.buffer).write(symbol, input, "latin1");
  const [output, length] = wasm.demangle_any(input, symbol.length);
  const name = Buffer.from(wasm.memory.buffer, output, length).toString();
  wasm.__wbindgen_free(output, length, 1);
  return name;
}

/** Demangles an Itanium C++ or Rust symbol. Anything else comes back as it is. */
export function demangle(symbol: string): string {
  const mangled = MANGLED.exec(symbol.startsWith(DEVICE_STUB) ? symbol.slice(DEVICE_STUB.length) : symbol)?.[1];
  if (!mangled) return symbol;
  try {
    compiled ??= compile();
    demangler ??= instantiate(compiled);
    const name = run(demangler, mangled);
    // The library signals failure by returning its input less the first underscore.
    return name === mangled.slice(1) || name === mangled ? symbol : name;
  } catch {
    // A trap leaves the instance's memory in an unknown state.
    demangler = undefined;
    return symbol;
  }
}
