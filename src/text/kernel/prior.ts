/** The `prior` atom: a bin of the log-odds so far. The scanner in kernels/ compiles this file too. */
export function priorBin(logOdds: number): number {
  if (logOdds < 0) return logOdds < -5 ? 0 : logOdds < -3.5 ? 1 : logOdds < -2 ? 2 : logOdds < -1 ? 3 : 4;
  return logOdds < 1 ? 5 : logOdds < 2 ? 6 : logOdds < 3.5 ? 7 : logOdds < 5 ? 8 : 9;
}
