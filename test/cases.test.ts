import { expect, it } from "vitest";
import { split } from "../src/index.js";
import { WRITTEN_CASES } from "./written-cases.js";

it.each(WRITTEN_CASES)("gets every case in $language right, but for those marked to fail", ({ language, cases }) => {
  const isWrong = ({ sentences }) =>
    split(sentences.join(""), { language }).join("¦") !== sentences.map((own) => own.trim()).join("¦");
  const linesOf = (some) => some.map(({ line }) => line);
  expect(cases.length).toBeGreaterThan(0);
  expect(linesOf(cases.filter(isWrong))).toEqual(linesOf(cases.filter(({ isKnownFailure }) => isKnownFailure)));
});
