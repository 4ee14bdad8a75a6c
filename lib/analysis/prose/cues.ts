import { anyOf, findAll, sequence } from "../pattern";
import type { Span } from "../types";

export type Verdict = "fails" | "works";
/** "aside" is what was not run: advice, a plan, a question to someone else, a GPU that sits idle. */
export type Outcome = Verdict | "aside";

export interface Cue extends Span {
  outcome: Outcome;
  words: string;
}

export function isVerdict(outcome: string | null | undefined): outcome is Verdict {
  return outcome === "fails" || outcome === "works";
}

export function opposite(verdict: Verdict): Verdict {
  return verdict === "fails" ? "works" : "fails";
}

const NOT = /(?:not|never|no longer|cannot|unable to|no|nothing|none of|neither|without|[a-z]{2,6}n'?t|stop(?:s|ped)?)/;
const FEW_WORDS = /(?: {1,3}[\w'-]{1,16}){0,3}? {1,3}/;

const TROUBLE = anyOf([
  /fail(?:s|ed|ing|ures?)?|crash(?:es|ed|ing)?|seg ?fault(?:s|ed|ing)?|abort(?:s|ed|ing)?|assert(?:s|ed|ions?)?|ice/,
  /errors?|bugs?|issues?|problems?|trouble|faults?|regress(?:ed|es|ion)|broken?|breaks?|dies|hangs?|hanging|freezes|(?<!my |too )bad/,
  /wrong|invalid|illegal|corrupt\w{0,3}|mismatch\w{0,2}|incorrect(?:ly)?|garbage|nans?/,
  /miscompil\w{1,6}|slow(?:er|down)?|rejected|rejects/,
  /repro(?:s|duc(?:e|es|ed|ible|able))?|happen(?:s|ed|ing)?|occur(?:s|red|ring)?|affect(?:s|ed)?|trigger(?:s|ed)?/,
  /started(?! (?:a|an|the|to|with (?:a|an|the)|looking|working)\b)|began|stops|persist(?:s|ed)?|survive[sd]|replicate[ds]?|confirm(?:ed)?|introduced|appear(?:s|ed)/,
  /(?:same|identical) (?:here|thing|story|results?|behaviou?r|symptoms?|(?:back|stack ?)?trace|stack|message|output|dump|boat|on|with|for|in)/,
  /(?:get|got|getting|see|seeing|saw|hit|hitting|have|has|had|having|observ\w+|experienc\w+|facing|encounter\w*)s? (?:exactly )?(?:it|this|the same(?= |$))/,
  /(?:r[au]ns?|running|bump\w*) into|(?:hit|bitten) by|bit(?:es)? (?:us|me)|impacted|suffer\w*|seen|observed|shows? up|turns? up/,
  /(?:do|does|did) (?:it|this|that|the same)(?= too| as well| (?:on|with|for)\b|$)|(?:specific|limited) to|(?:is|are|looks?|stays?) (?:\w+ )?(?:the same|identical)(?! as| for| on| to| in)/,
  /(?:me|us) too|still (?:there|present|here|the case|exists?)|(?:is|it's|came|comes) back|reappear\w*|no (?:change|dice|joy|improvement)|unfixed|unresolved|count (?:me|us) in|^\W{0,3}(?:ditto|same(?=[,:.!]| for me))|unchanged/,
  /ices|segv|sigsegv|sigabrt|segmentation fault|core dump(?:s|ed)?|unreachable|fire[sd]?|trips|hung|locks? up|times? out|timeout/,
  /(?:is|are) off(?= by|\W*$)|misbehav\w+|(?:r[au]ns?|running) out of|oom|(?:spins?|loops?|runs?|takes) forever|stuck(?! (?:on|with|at) [01])|stalls|deadlocks?/,
  /(?:blows?|blew) up|(?:falls?|fell) over|chokes|bails out|died|faulted|faulting|errored|(?:is|been|are|went|turned|goes) red/,
]);
const NOTICING = anyOf([
  /see[ns]?|saw|seeing|encounter(?:s|ed)?|observe[ds]?|hit(?:s|ting)?|present|appear|show(?:s|ed|n)?(?: up)?|exhibit(?:s|ed)?|noticed?/,
  /(?:do|does|did) th(?:is|at)|the case|there(?= (?:in|on|with|any ?more)\b|\W*$)|exist|get (?:it|this)/,
]);
const SUCCEEDING = anyOf([
  /work(?:s|ed|ing)?|compiles?|compiled|compiling|builds?|built|building|links?|linked|runs?|running/,
  /pass(?:es|ing)?|launch(?:es)?|fix(?:ed)?|help(?:s|ed)?|resolved?|solved?|succeed|correct(?:ly)?|fine|ok|match/,
  /finish(?:es)?|terminates?|completes?|improve[ds]?|difference|luck|better|good|gone|go away|change anything/,
]);

const SUCCESS = anyOf([
  /works?(?! ?around| with (?:an?|my|our) )|worked|(?<!(?:am|'m|we are|'re|been|while|when) )working/,
  /fine|ok(?:ay)?|good(?! (?:catch|point|idea|question|news|to|luck|find))|green|unaffected|correct(?:ly)?|succe(?:eds?|eded|ss|ssful|ssfully)|as expected|clean(?:ly)?(?! (?:(?:re)?install|(?:re)?build|checkout|tree|env|container|ubuntu))/,
  /cure[ds]|did the trick|sorted it|(?:right|expected) (?:results?|answers?|output|values?)|flawless(?:ly)?|(?:is|are) happy|immune|stable(?= (?:on|with|for)\b)/,
  /(?:go|goes|went|gets?|got) through|match(?:es|ed)?(?= the| our)|agrees? with|same (?:numbers|values|results?|output) as (?:on )?the (?:cpu|host|reference)|(?<!you )(?:was|is|are|were) right/,
  /(?:gives?|gave|produce[ds]?|returns?) the (?:right|expected)/,
  /(?<=(?:was|were) (?:still )?)(?:compiling|building)/,
  /(?<=the same [a-z]{3,12} )(?:builds|built|compiled|runs|ran|links)(?! (?:into|out))/,
  /pass(?:es|ing)|passed(?! -)|(?<=(?:tests?|all|they|both|can|to|still|[:|=>–—-]) )pass(?! -| it\b)/,
  /compiles(?! (?:the|an?|my|this) )|(?:builds|built|compiled|links) and (?:runs|ran)|(?:compile|build|compilation) (?:finishe|complete)[sd]/,
  /(?<=(?:this|it|that|everything|still|used to) )(?:built|builds|compiled?|ran|runs|links)(?! (?:into|out))/,
  /(?<=\d[a-z]?:? )(?:link|compile|links|builds|compiled)(?=(?: this| it)?(?:[.,;]|$))|^\W{0,3}(?:builds|runs)(?= (?:on|with|for|again|now))/,
  /(?:able|managed) to (?:build|compile|link|run)(?! into)|(?<=both |all |they |(?:i|we) (?:can|could) )(?:compile|build|link|run)(?! into)|handles? (?:it|this)/,
  /fix(?:ed|es)|resolve[ds]|solve[ds]|(?:goes|go|went) away|disappear(?:s|ed)?/,
  /makes? (?:[a-z]{2,12} ){1,3}(?:go away|disappear)|gone|gets? (?:\w+ )?past|avoids/,
  /(?:gets?|got) rid of|(?:eliminate|remove|clear|prevent|stop|stopp)(?:e?s|e?d) the (?:crash|error|fail|assert|hang|problem|issue|segfault|fault)\w*/,
  /(?:ran|run|used)(?=[^.,;]{1,60} for (?:years|months|ages|a year|a long time)| (?:on|with|under) \d+ until)|r[au]ns? to (?:completion|the end)|(?:confirm|verif)\w* (?:the|this|your) (?:fix|patch)|(?:fix|patch) (?:is |was )?(?:confirmed|verified)|lgtm|verified(?= (?:on|with|in|using|against)\b)|behaves(?! (?:the same|like|different|badly|odd))|(?:finishe|complete)[sd](?= (?:on|with|in|normally|now)\b)/,
  /(?:results?|outputs?) (?:is|are|were|was) (?:the same|identical)(?= on)|identical (?:results?|outputs?)/,
  /work(?:s|ed)? ?around|brings it back|helps|last (?:known )?good/,
]);

const NOT_RUN = anyOf([
  /(?:could|can|would|did|have|do) you/,
  /please (?:try|retry|test|upgrade|update|move|use|install)|try (?:to )?(?:upgrad|updat|using|with)\w*/,
  /(?:should|will|might|may|would) (?:\w+ )?(?:fix|fixed|resolved?|include[ds]?|land|ship|be in|come)/,
  /expect it|planned|for comparison|upcoming|missed the/,
  /(?:not|never|\w+n'?t)(?: yet| been)? (?:tr(?:y|ied)|test(?:ed)?|check(?:ed)?|have(?: access| an?)|own)|untested|no access/,
  /have no(?! (?:issue|problem|trouble|error|crash|idea|luck|clue))|(?:not|never) (?:used|in use)|waiting (?:for|on)/,
  /(?:similar|related|older|another|old) (?:bug|issue|report|ticket|crash|problem)s? (?:was |were |from |that was )(?:\w+ )?(?:reported|filed|fixed|closed)/,
  /wrong (?:\w+ )?(?:arch|architecture|target|gpu|card|version)|by (?:mistake|accident)/,
  /only (?:drives|used for)|(?:is|was|are) (?:hidden|disabled|unused|idle|masked)|for (?:the )?(?:display|desktop|monitor|screen)s?/,
  /(?:only|officially) support(?:s|ed)?|support(?:s|ed) only|(?:docs?|documentation|readme) (?:\w+ )?(?:says?|lists?|mentions?)/,
]);

// At one position the earlier row wins, so a negation is read before the word that it negates.
const ENGLISH: [Outcome, RegExp][] = [
  ["aside", NOT_RUN],
  ["fails", /(?:not|\w+n't) (?:just|only|limited to|specific to)(?= (?:on |with |for )?0)/],
  [
    "fails",
    sequence([
      anyOf([NOT, /fail(?:s|ed|ing)? to/]),
      /(?: get (?:[\w'-]{1,16} ){1,3}to)?/,
      /(?: {1,3}(?!repro|replicate|trigger|hit|see|happen|occur)[\w'-]{1,16}){0,2}? {1,3}/,
      SUCCEEDING,
      /(?: correctly| fine| as expected)?/,
    ]),
  ],
  [
    "works",
    sequence([
      anyOf([NOT, /fail(?:s|ed)? to(?= (?:repro|replicate|trigger|hit|see))/]),
      FEW_WORDS,
      anyOf([TROUBLE, NOTICING]),
      `(?: (?:th(?:is|e|at)|any)(?: same)? (?:${TROUBLE.source}))?`,
    ]),
  ],
  ["works", SUCCESS],
  ["fails", TROUBLE],
];
const OTHER_LANGUAGES_AND_SYMBOLS: [Outcome, RegExp][] = [
  ["fails", /stürzt|absturz|plante|падает|ошибк|不正常|不能|无法|失败|报错|崩溃|错误|退出|❌|✗|✘|💥|:x:|^\s*\+1\b/],
  [
    "works",
    /funktioniert(?! nicht)|fonctionne(?! p)|работает(?<!не работает)|正常|(?<!不)可以运行|能跑|没有?问题|成功|✅|✓|✔|:white_check_mark:|:heavy_check_mark:/,
  ],
];

const ROWS = [...ENGLISH, ...OTHER_LANGUAGES_AND_SYMBOLS];
const capture = ([, pattern]: [Outcome, RegExp]): string => `(${pattern.source})`;
// Flags and paths hold words too, as in -verify-errors and tests/fail/.
const CUE = anyOf(
  [sequence([/(?<![\w/.-])/, anyOf(ENGLISH.map(capture)), /(?![\w/-])/]), ...OTHER_LANGUAGES_AND_SYMBOLS.map(capture)],
  "g",
);

/** The words of a sentence that say how something went. */
export function findCues(sentence: string, offset = 0): Cue[] {
  return findAll(
    CUE,
    sentence.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
  ).map((match) => ({
    outcome: ROWS.find((_, row) => match[row + 1] !== undefined)?.[0] ?? "aside",
    words: match[0],
    start: offset + match.index,
    end: offset + match.index + match[0].length,
  }));
}
