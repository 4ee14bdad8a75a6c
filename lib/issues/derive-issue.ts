import { hasReproducer } from "@/lib/analysis/reproducer";
import { countedText } from "@/lib/comments/counted-text";
import { type CommentReading, readComment } from "@/lib/comments/read-comment";
import { Prisma } from "@/lib/db/generated/client";
import { buildProfile, type Profile } from "@/lib/duplicates/profile";
import { combineFacts } from "@/lib/facts/combine-facts";
import type { Corrections } from "@/lib/facts/corrections";
import { type FactRows, factRows } from "@/lib/facts/fact-rows";
import { analyzeReport, collectReadings, type ReportAnalysis } from "@/lib/facts/readings";
import { factTexts, type SearchRows, searchRows } from "@/lib/search/index-texts";
import { type Observation, observationsIn } from "@/lib/sightings/observations";

export interface CommentTexts {
  body: string;
  hidden: boolean;
  isAddedReport: boolean;
}

export interface IssueTexts {
  title: string;
  body: string;
  corrections: Corrections;
  comments: (CommentTexts & { isByReporter: boolean })[];
}

export interface DerivedComment extends CommentTexts {
  analysis: unknown;
  bearing: Omit<CommentReading, "analysis">;
  observations: Observation[];
  search: SearchRows;
}

export interface DerivedIssue extends Omit<IssueTexts, "comments"> {
  analysis: ReportAnalysis;
  facts: FactRows;
  hasReproducer: boolean;
  profile: Profile;
  search: SearchRows;
  comments: DerivedComment[];
}

export function deriveComment({ body, hidden, isAddedReport }: CommentTexts): DerivedComment {
  const text = hidden ? "" : countedText(body);
  const { analysis, ...bearing } = readComment(text);
  return {
    body,
    hidden,
    isAddedReport,
    analysis: analysis === Prisma.DbNull ? null : analysis,
    bearing,
    observations: observationsIn(text),
    search: searchRows({ comment: text }),
  };
}

/** All the slow work on a new issue. It needs no number and no id, so it is done before the transaction. */
export function deriveIssue(texts: IssueTexts): DerivedIssue {
  const { title, body, corrections } = texts;
  const analysis = analyzeReport(title, body);
  const comments = texts.comments.map(deriveComment);
  // Facts need only tell the comments apart, and the reporter from the rest.
  const numbered = texts.comments.map(({ isByReporter, isAddedReport }, id) => ({
    id,
    authorId: isByReporter ? 0 : 1,
    analysis: comments[id]?.analysis,
    isAddedReport,
  }));
  const readings = collectReadings({
    authorId: 0,
    report: { analysis, corrections },
    comments: numbered,
    attachments: [],
  });
  const combined = combineFacts(readings, corrections);
  return {
    ...texts,
    analysis,
    comments,
    facts: factRows(combined),
    hasReproducer: hasReproducer(body) || comments.some((comment) => comment.analysis && hasReproducer(comment.body)),
    profile: buildProfile(title, body, combined),
    search: searchRows({ title, body, ...factTexts(combined) }),
  };
}
