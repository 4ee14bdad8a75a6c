/** Raise this when a change reads the same text differently: stored issues are then read again. */
export const ANALYZER_VERSION = 8;
