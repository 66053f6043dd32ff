export enum Code {
  tab = 9,
  lineFeed = 10,
  carriageReturn = 13,
  space = 32,
  zero = 48,
  openAngle = 60,
  closeAngle = 62,
  capitalI = 73,
  capitalV = 86,
  capitalX = 88,
  openSquare = 91,
  closeSquare = 93,
  smallA = 97,
  invertedBang = 0xa1,
  invertedQuestion = 0xbf,
  leftSingleQuote = 0x2018,
  lowSingleQuote = 0x201a,
  paragraphSeparator = 0x2029,
  leftWhiteCorner = 0x300e,
  rightWhiteCorner = 0x300f,
}

/** Where blocks of Unicode start. */
export enum Block {
  pastAscii = 0x80,
  greek = 0x370,
  latinAdditional = 0x1e00,
  greekExtended = 0x1f00,
  generalPunctuation = 0x2000,
  cjk = 0x3000,
  hangul = 0xac00,
}
