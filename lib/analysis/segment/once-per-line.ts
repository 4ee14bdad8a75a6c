import type { Segment } from "./segment";

/** Facts and sightings ask the same things of the same lines, so each answer is kept as long as its line. */
export function oncePerLine<Answer>(read: (line: Segment) => Answer): (line: Segment) => Answer {
  const answers = new WeakMap<Segment, Answer>();
  return (line) => {
    if (line.role !== "prose") return read(line);
    const answer = answers.get(line) ?? read(line);
    answers.set(line, answer);
    return answer;
  };
}
