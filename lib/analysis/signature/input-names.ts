import { anyOf } from "../pattern";

/** The names that test cases, reducers and generators give to any function or file. */
const PLACEHOLDER = anyOf(
  [
    /^(?:_Z\d+)?(?:.{0,3}|_{0,2}(?:my_?|test_?|main_?|triton_?)?(?:main|test|kernel|func(?:tion)?|foo|bar|repro|entry|square)?[_\d]*(?:v|P\w{1,8})?)$/,
    /^(?:reduced|reproducer|bugpoint[\w-]*|crash|case|issue|input|output|example|source|module|model|file|(?:ld-)?temp|linked)[_\d-]*$/,
  ],
  "i",
);
const SOURCE_FILE = /^(?:[^-].*[\\/]|[\\/])?([\w+][\w.+-]*)\.(?:ll|bc|mir|mlir|hip|cu|cl|cpp|cc|c|o)$/;
const MAX_PATH_LENGTH = 500;

/** The name, if it tells one program from another. */
export function tellingName(name: string | null | undefined): string | null {
  return name && !PLACEHOLDER.test(name) ? name : null;
}

/** The file that a command compiles, without its folder and its suffix, which changes from stage to stage. */
export function inputFileOf(command: string | null): string | null {
  const words = command?.split(/[\s"']+/) ?? [];
  // Whatever follows these flags is an output or a library.
  const isInput = (word: string, index: number): boolean =>
    word.length < MAX_PATH_LENGTH && !/^-o$|bitcode|^-include$/.test(words[index - 1] ?? "") && SOURCE_FILE.test(word);
  return tellingName(SOURCE_FILE.exec(words.findLast(isInput) ?? "")?.[1]);
}
