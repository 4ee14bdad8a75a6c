import { anyOf } from "../pattern";

// These patterns read lower-case text in which each name is masked: a GPU by 0s, a version by 1s, the rest by 2s.
const words = (fragments: RegExp[]): RegExp => new RegExp(`(?<![\\w-])(?:${anyOf(fragments).source})(?![\\w-])`);

/** Plans and advice, and what the author cannot try. */
export const NOT_RUN = words([
  /will|won't(?! (?:even )?(?:compile|build|link|run|work))|\w+'ll|shall|gonna|let me|let's|tomorrow|tonight|next week|later today/,
  /(?:going|about|plan(?:ning|s)?|intend|yet|scheduled|slated|due|remains) to|to ?do|pending|queued|worth/,
  /please(?! (?:run|compile|build))|(?<!\b(?:i|we|to|did|another|second|first) )try(?= )|feel free|make sure|consider|(?<!as |you )(?:recommend|suggest)\w*/,
  /(?:can't|cannot|unable to|can not|couldn't) (?:test|try|check|say|tell|verify|speak|upgrade|update|install|downgrade|move|use)/,
  /cherry-?pick\w*|backport\w*|merged|milestone/,
  /(?:the|a|that|this|your|my|our|no) (?:\w+ )?(?:fix|patch|commit|change|pr|workaround)(?: (?:for|that) [^,]{1,40}?)? (?:is|was|has|had|isn't|wasn't|hasn't|did|didn't|went|landed|lands|made|missed|ships|shipped|only|targets|goes|touches|needs)(?! (?:works?|worked|fixed|help|confirmed|verified|effective))/,
]);

/** Guesses, hearsay and the tracker's own business. They state no result, but may well name the author's set-up. */
export const NOT_OBSERVED = words([
  /should(?:n't)?|ought|might|may|must|would(?:n't)?(?! (?:compile|build|link|run))|(?:i|we|you)'d|(?<!\b(?:i|we) )could(?! (?:not|no longer|never))/,
  /(?:want(?:s|ed)?|needs?|like|have) to|hop(?:e|ed|ing|efully)|expect(?:s|ing)?|(?<!as |than |the )expected/,
  /suppose[ds]?|supposedly|presumably|probably|(?:un)?likely|maybe|perhaps|possibly|in theory|my guess/,
  /(?:i|we) (?:\w+ )?(?:think|believe|guess|suspect|assume|doubt|bet|wonder|imagine)/,
  /not sure|unsure|unclear|no idea|(?:don't|do not) (?:know|think)|wondering|curious/,
  /if(?! (?:i|we) | (?:it|that) (?:helps|matters))|whether|in case|assuming|until (?:the|a|we|it|this|that)(?! got| \w+ed\b)/,
  /(?:am|'m|are|'re|currently|now) (?:now |currently |still )?(?:trying|testing|checking|installing|downloading|bisecting|looking|investigating)/,
  /according to|reportedly|allegedly|rumou?r\w*|(?:i|we)(?:'ve| have| was| were|'m| am)?(?: been)? (?:heard|read|told)/,
  /(?<!\b(?:as|like) (?:i|you|we) |\bthat |\b(?:log|output|error|it|compiler|message) )(?:says?|said|claims?|claimed|mentions?|mentioned(?! (?:above|earlier|before))|wrote)/,
  /(?:notes?|changelog|docs?|matrix|page) (?:\w+ )?(?:lists?|states?)/,
  /please|^\W*to (?:reproduce|repro|trigger)/,
  /xfail\w*|marked|retitl\w*|relabel\w*|assign\w*|duplicate of|was closed as|tracked|tracking/,
  /end[ -]of[ -]life|eol|deprecated|unsupported|(?:not|\w+n't|no longer) (?:\w+ )?supported/,
  /(?:different|separate|another) (?:\w+ )?(?:bug|issue|problem|crash|error|reason|failure)s?|unrelated/,
  /(?:add(?:ed|ing|s)?|wr(?:ote|iting)) (?:an? |the )?(?:\w+ ){0,2}(?:tests?|labels?|coverage)/,
  /(?:filed|opened|created|raised) (?:an? )?(?:\w+ )?(?:issue|bug|ticket)|thanks? (?:you )?for/,
]);

/** A guess or a question in these words is about another set-up than the author's. */
export const ELSEWHERE = words([
  /fix\w*|resolv\w+|solve[ds]?|help\w*|land\w*|ship\w*|upgrad\w+|updat\w+|downgrad\w+|newer|better|behave|also|still|too|you|as well|affected|same|tr[iy]\w*|(?:re)?test|check/,
]);

/** A success that is owed to a change in the build says nothing of the release or the GPU. */
export const WORKAROUND = anyOf([
  /(?<![\w-])-{1,2}[a-z](?![\w-]*[= ]0)|\w=(?!0{3})\w/,
  words([
    /work(?:s|ed)? ?around|patched|(?:the|my|your|this|that|a) (?:\w+ )?(?:patch|pr|branch)|as long as|unless|if (?:i|we)/,
    /(?:small|smaller|simple|simpler|trivial|other) (?:\w+ )?(?:tests?|kernels?|programs?|examples?|samples?|models?|files?|cases?)/,
    /(?:remov|disabl|dropp|add|sett|comment|replac|rewrit|mark)ing/,
  ]),
]);

/** After an article, these name trouble without saying that anyone met it. */
export const NOUN =
  /^(?:bugs?|issues?|problems?|errors?|trouble|regression|failures?|crash|assert|assertions?|faults?|segfault|ice|repro|miscompil(?:e|ation)|timeout|unreachable|invalid|illegal|wrong|bad|good|correct)$/;
export const ARTICLE =
  /\b(?:the|this|that|these|an?|any|our|my|your|of|for|to|is) (?:(?!both|all|also|still)[\w-]+ ){0,2}$/;
/** These say that someone did. */
export const EXPERIENCED = words([
  /same|similar|identical|exact|still|again|also|too|as well|here|only|back|there|present|remains?|returns?|returned|first|last|now|since|after|new/,
  /get(?:s|ting)?|got|see(?:s|n|ing)?|saw|hit(?:s|ting)?|hav(?:e|ing)|has|had|gives?|gave|shows?|showed|produc\w+|throws?|threw|prints?|ends?|caus(?:es|ed|ing)|leads?/,
  /observ\w+|encounter\w*|experienc\w+|facing|results?|outputs?|values?|answers?|looks?|all|(?:is|are|was|were)(?= (?:good|bad|wrong|correct))/,
]);

/** The author's own machine, as opposed to hardware in general. */
export const OWN_SETUP = words([
  /(?:i|we)(?:'m|'re|'ve| am| are| was| were| have)?(?: \w+ly| also| still| just| now| been)? (?:on|using|use|used|running|run|ran|have|got|tried|(?:re)?tested|checked|(?:re)?built|(?:re)?installed|upgraded|updated|moved|switched|downgraded|compiled?|build|building|compiling|targeting)/,
  /(?:my|our) (?:\w+ )?(?:\d+|gpus?|cards?|machines?|box|system|set-?up|nodes?|cluster|laptop|version|environment|case)|mine|ours|here/,
  /(?:it|this|that|these|those)(?:'s| is| was| are| were) (?:all |also )?(?:an?|on|with|using|under|from|tested|the|\d+|radeon|amd)/,
  /(?:the|this|that) (?:\w+ )?(?:gpu|card|machine|box|system|node|version|target|container|image|host|server)s? (?:is|are|was|has|have|runs?)/,
  /^\W*(?:just |also )?(?:re-?)?(?:tested|tried|checked|ran|running|using|built|installed|upgraded|updated|downgraded|switched|moved|testing|results?|set-?up|environment|env|system|config|hardware)/,
]);

export const NEGATED = /\b(?:not|no|never|cannot|unable)\b|n't/;
export const PREPOSITION = "(?:on|in|with|for|at|under|using)";

/** How many plain words a masked text has. */
export function countWords(text: string): number {
  return text.match(/(?<![\w.'-])[a-z][a-z']+(?![\w.]{0,40}\d)/g)?.length ?? 0;
}
