import { expect, test } from "vitest";
import { clean } from "../clean/clean";
import { segment } from "../segment/segment";
import { outcomeAt } from "./outcome";

// Each bracket holds a mention, led by what the sentence says of it: + works, - fails, ~ not run, ? nothing.
const SENTENCES = [
  "It works on [+gfx90a] but crashes on [-gfx942].",
  "It works on [+gfx90a] and crashes on [-gfx942].",
  "[+gfx90a] works, [-gfx942] fails.",
  "Fails on [-gfx1100], [-gfx1101] and [-gfx1102]; [+gfx1030] is fine.",
  "[+gfx900], [+gfx906] and [+gfx908] are unaffected.",
  "It happens on [-gfx942] but not on [+gfx90a].",
  "It compiles for [+gfx942], not for [-gfx90a].",
  "Every target is fine except [-gfx1010].",
  "Crash on [-gfx1100] (works on [+gfx1030])",
  "[+ROCm 6.1] is fine, [-ROCm 6.2] is not.",
  "This does not work on [-MI250X] either.",
  "I cannot reproduce it with [+ROCm 5.7.0] on [+gfx1100].",
  "No longer crashes with [+ROCm 6.4.2].",
  "Not fixed in [-ROCm 7.0.1], unfortunately.",
  "The crash is fixed in [+ROCm 7.0.1].",
  "Downgrading to [+ROCm 6.2.4] makes the crash go away.",
  "Going back to [+ROCm 6.2.4] fixes the build error.",
  "I had to downgrade to [+ROCm 5.7].",
  "Upgrading to [-ROCm 6.3] did not help.",
  "Upgrading to [+ROCm 6.3] solved it.",
  "After upgrading from [~ROCm 6.1] to [-ROCm 6.2] the build fails.",
  "It has been broken since [-ROCm 5.5].",
  "The last good release is [+ROCm 5.4.3].",
  "Could you retry with [~ROCm 6.3]?",
  "Does it also fail on [~gfx1100]?",
  "This should be fixed in [~ROCm 6.3].",
  "I haven't tried [~gfx1201] yet.",
  "I have no [~MI300X] to test on.",
  "We are waiting for [~ROCm 7.0].",
  "On [-MI300X] the f16 kernel works but the bf16 one crashes.",
  "I am working on an [?MI300X] cluster.",
  "I use [?ROCm 6.2] on Ubuntu, and the small tests are fine.",
  "The same code has no problems on an [+A100].",
  "The same code runs on our [+A100] without any issue.",
  "The same source builds for [+gfx90a].",
  "Our [+MI100] nodes give the right answer.",
  "The [+RTX 4090] produces the expected output.",
  "Same error on [-gfx1101].",
  "We get it on [-MI210] as well.",
  "Only [-gfx90a] is affected.",
  "[+gfx908] is not affected.",
  "It never did this under [+ROCm 5.6].",
  "It was still compiling with [+ROCm 5.6].",
  "With [+ROCm 5.6] it built, with [-ROCm 5.7] it aborts.",
  "A similar bug was reported for [~gfx803] years ago.",
  "The [~gfx1036] in the CPU is not used.",
  "A clean install of [?ROCm 6.2] for Stable Diffusion on an [?RX 6800].",
  "Unlike [+gfx1030], [-gfx1100] hangs.",
  "在[+RTX 4090]上运行正常，换成[-RTX 5080]以后崩溃",
];
const OUTCOMES = { "+": "works", "-": "fails", "~": "aside", "?": null };

test.each(SENTENCES)("%s", (marked) => {
  const mentions = [];
  let removed = 0;
  const sentence = marked.replace(/\[(.)(.+?)\]/g, (_, sign, name, index) => {
    mentions.push({ name, start: index - removed, outcome: OUTCOMES[sign] });
    removed += 3;
    return name;
  });
  const [line] = segment(clean(sentence));
  const read = mentions.map(({ name, start }) => `${name} ${outcomeAt(line, start, start + name.length)}`);
  expect(read).toEqual(mentions.map(({ name, outcome }) => `${name} ${outcome}`));
});
