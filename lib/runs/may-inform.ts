interface OwnedFile {
  private: boolean;
  uploaderId: number;
}

/** Whoever sees a run sees its command, so that must come from no file that is hidden from them. A block has no `input`. */
export function mayInform(hint: OwnedFile, input: OwnedFile | null, issueAuthorId: number | null): boolean {
  return !hint.private || (input?.private === true && [hint.uploaderId, issueAuthorId].includes(input.uploaderId));
}
