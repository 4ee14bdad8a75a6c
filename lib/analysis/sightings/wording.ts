import { anyOf } from "../pattern";

// These patterns read lower-case text in which each name is masked: a GPU by 0s, a version by 1s, a level by 2s.
const words = (fragments: RegExp[]): RegExp => new RegExp(`(?<![\\w-])(?:${anyOf(fragments).source})(?![\\w-])`);

/** Plans, advice, predictions and guesses. They reach to the end of their clause. */
export const NOT_OBSERVED = words([
  /should(?:n't)?|will|won't(?! (?:even )?(?:compile|build|link|run|work))|\w+'ll|shall|ought|might|may|must|would(?:n't)?(?! (?:compile|build|link|run))|(?:i|we|you)'d/,
  /(?<!\b(?:i|we) )could(?! (?:not|no longer|never))|(?:going|about|plan(?:ning|s)?|intend|want(?:s|ed)?|need|needs|yet|hoping|like|have|scheduled|slated|due|remains) to/,
  /gonna|let me|let's|please|try(?= )(?<!\b(?:did|another|second|first) try)|feel free|make sure|consider|(?<!as |you )recommend\w*|(?<!as |you )suggest\w*|to ?do|pending|queued/,
  /expect(?:s|ing)?|(?<!as |than |the )expected|suppose[ds]?|supposedly|presumably|probably|likely|unlikely|maybe|perhaps|possibly|hope(?:fully)?|in theory/,
  /(?:i|we) (?:\w+ )?(?:think|believe|guess|suspect|assume|doubt|bet|wonder|imagine)|my guess|not sure|unsure|unclear|no idea|(?:don't|do not) (?:know|think)|wondering|curious/,
  /if|whether|unless|in case|assuming|until (?:the|a|we|it|this|that)|hop(?:ed|ing)|tomorrow|tonight|next week|later today|worth/,
  /(?:can't|cannot|unable to|can not|couldn't) (?:test|try|check|say|tell|verify|speak|upgrade|update|install|downgrade|move|use)/,
  /(?:am|'m|are|'re|currently|now) (?:now |currently |still )?(?:trying|testing|checking|installing|downloading|bisecting|looking|investigating)/,
]);

/** What others say, and what the author only read. It reaches to the end of its clause. */
export const HEARSAY = words([
  /according to|reportedly|allegedly|rumou?r\w*|(?:i|we)(?:'ve| have| was| were|'m| am)? (?:heard|read|told)/,
  /(?<!\b(?:as|like) (?:i|you|we) |\bthat |\b(?:log|output|error|it|compiler|message) )(?:says?|said|claims?|claimed|mentions?|mentioned(?! (?:above|earlier|before))|wrote)|(?:notes?|changelog|docs?|matrix|page) (?:\w+ )?(?:lists?|states?)/,
]);

/** Talk of a patch's way into a release, of support and of other bugs, in which nothing was run. */
export const OTHER_BUSINESS = words([
  /(?:the|a|that|this|your|my|our|no) (?:\w+ )?(?:fix|patch|commit|change|pr|backport|workaround)(?: for [^,]{1,40}?)? (?:is|was|has|had|isn't|wasn't|hasn't|did|didn't|went|landed|lands|made|missed|ships|shipped|only|targets|goes|touches|needs)(?! (?:works?|worked|fixed|help|confirmed|verified|effective))/,
  /cherry-?pick\w*|backport\w*|merged|xfail\w*|marked|milestone|retitl\w*|relabel\w*|assign\w*|duplicate of|tracked|tracking|end[ -]of[ -]life|eol|deprecated|unsupported|(?:not|n't|no longer) (?:\w+ )?supported/,
  /(?:different|separate|unrelated|another) (?:\w+ )?(?:bug|issue|problem|crash|error|reason|failure)s?|unrelated/,
  /(?:add(?:ed|ing|s)?|wr(?:ote|iting)) (?:an? |the )?(?:\w+ ){0,2}(?:tests?|labels?|coverage)/,
  /(?:filed|opened|created|raised) (?:an? )?(?:\w+ )?(?:issue|bug|ticket)|thanks? (?:you )?for/,
]);

/** A success that is owed to a change in the build says nothing of the release or the GPU. */
export const WORKAROUND = anyOf([
  /(?<![\w-])-{1,2}[a-z]|\w=\w/,
  words([
    /work(?:s|ed)? ?around|patched|(?:the|my|your|this|that|a) (?:\w+ )?(?:patch|pr|branch)|(?:remov|disabl|dropp|add|sett|comment|replac|rewrit|mark)ing|as long as/,
  ]),
]);

/** Words that name trouble without saying that anyone met it. */
export const BARE_NOUN =
  /^(?:bugs?|issues?|problems?|errors?|trouble|regression|failures?|crash|assert|assertions?|faults?|segfault|ice|repro|miscompil(?:e|ation)|timeout|unreachable|invalid|wrong|bad|started|stops|fix is|good|correct|helps|avoids)$/;
/** What stands before "crash" and "segfault" when they are verbs. */
export const SUBJECT = /(?:\b(?:both|all|they|also|still|to|do|does|did|will|builds|kernels|cards|versions)|\d) $/;
export const EXPERIENCED = words([
  /same|similar|identical|exact|still|again|also|too|as well|here|only|back|there|present|remains?|returns?|returned|first|last|now|since|after|new/,
  /get(?:s|ting)?|got|see(?:s|n|ing)?|saw|hit(?:s|ting)?|hav(?:e|ing)|has|had|gives?|gave|shows?|showed|produc\w+|throws?|prints?|returns?|ends?|observ\w+|encounter\w*|experienc\w+|facing|r[au]n(?:s|ning)? into/,
  /results?|outputs?|values?|answers?|looks?|all|(?:is|are|was|were)(?= (?:good|bad|wrong|correct))/,
]);

/** The author's own machine, as opposed to hardware in general. */
export const OWN_SETUP = words([
  /(?:i|we)(?:'m|'re|'ve| am| are| was| were| have)?(?: \w+ly| also| still| just| now| been)? (?:on|using|use|used|running|run|ran|have|got|tried|tested|retested|checked|built|rebuilt|installed|reinstalled|upgraded|updated|moved|switched|downgraded|compiled?|build|building|compiling|targeting)/,
  /(?:my|our) (?:\w+ )?(?:\d+|gpus?|cards?|machines?|box|system|set-?up|nodes?|cluster|laptop|version|environment|case)|mine|ours|here/,
  /(?:it|this|that|these|those)(?:'s| is| was| are| were) (?:all |also )?(?:an?|on|with|using|under|from|tested|the|\d+|radeon|amd)/,
  /(?:the|this|that) (?:\w+ )?(?:gpu|card|machine|box|system|node|version|target|container|image|host|server)s? (?:is|are|was|has|have|runs?)/,
  /^\W*(?:just |also )?(?:re-?)?(?:tested|tried|checked|ran|running|using|built|rebuilt|installed|upgraded|updated|downgraded|switched|moved|testing|results?|set-?up|environment|env|system|config|hardware)/,
]);
