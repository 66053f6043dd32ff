// The conditions under which a gate opens, a bit for each. Any one of a cell's conditions suffices. The scanner in
// kernels/ compiles this file too, and saved models depend on every number.

export const ALWAYS = 1;
/** The gap has two spaces or more. Where it has none, the terminal is a full-width one. */
export const IF_WIDE = 2;
/**
 * Always, because a user's data has ends here. The scanner's history takes no note of such a gap, so the stages that
 * were trained before it was added read all others as they did.
 */
export const ADDED = 4;

// At white space.

/** Only closing marks stand between a terminal and the gap. */
export const AFTER_TERMINAL = 8;
/** The bracket before the gap may close a list's label or an emoticon. */
export const AFTER_LABEL = 16;
/** The words on both sides pass the gate's `wordLevels`. */
export const IF_WORDS_ALLOW = 32;
/** No condition, but a limit on the last one: it fails in a run that has had `CROWDED_RUN` capitalised words. */
export const UNLESS_CROWDED = 64;
/** Such a run is a list of names, and scoring each of its gaps would cost a hundred times what prose does. */
export const CROWDED_RUN = 100;

// Right after a terminal.

/** The terminal follows two letters or more. */
export const OUTSIDE_ACRONYM = 8;
/** The terminal follows two letters or more of a script without case. */
export const AFTER_CASELESS = 16;
/** The terminal is the last of several dots. */
export const AFTER_DOTS = 32;
