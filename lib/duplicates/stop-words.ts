import { lexemeOf } from "@/lib/search/words";

const ENGLISH = `about above after again all already also although always and another any anyone anything are around
  back because been before being below between both but can cannot come could did didn does doesn doing don done down
  during each either else even ever every few find first following for found from get give goes going good got had has
  have hello help her here his how however into isn its just know last later let like look made make many may maybe
  might more most much must need never new next none nor not nothing now off once one only other our out over own
  please rather really same say see seem several shall she should show since some something still such sure take than
  thank that the their them then there these they thing think this those though three through too tried try two under
  until use very via want was way well were what when where whether which while who why will with within without won
  would yes yet you your`;

/** What nearly every report, form or log says. A young tracker is too small to learn that they are common. */
const TRACKER = `actual additional amd amdhsa amdgcn argument attached behavior behaviour bin bug build clang code com
  command compile compilation compiler component cpp cpu crash describe description dev dump environment error example
  exit expected fail failure fatal file fine function github gnu gpu happen home http https include info information
  install issue lib line linux llc llvm local log mcpu message module mtriple note null operating opt optional output
  pass problem program report reproduce reproducer response result rocm run running src stack step system target test
  tmp ubuntu unknown usr version warning work x86_64 filetype flto hsaco llvm_disable_symbolization march nogpuinc
  nogpulib nvptx64 plugin wno`;

export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${TRACKER}`.split(/\s+/).map(lexemeOf));
