// What the scanner asks of JavaScript. Positions are within the window.

export declare function infoOf(codePoint: i32): i32;
export declare function isOwnAbbreviation(word: i32): bool;
/** Returns false to be called again, for the same gap, when there is more text. */
export declare function visitGap(end: i32, next: i32, breaks: i32, quoted: bool, logOdds: f64): bool;
export declare function visitParagraphEnd(end: i32): void;
