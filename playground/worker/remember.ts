/** Does some work again only when what it depends on has changed, or when it failed. */
export function rememberLast<Inputs extends unknown[], Result>(
  keyOf: (...inputs: Inputs) => unknown,
  work: (...inputs: Inputs) => Promise<Result>,
): (...inputs: Inputs) => Promise<Result> {
  let last: { key: string; result: Result } | undefined;
  return async (...inputs) => {
    const key = JSON.stringify(keyOf(...inputs));
    if (last?.key === key) return last.result;
    last = undefined;
    const result = await work(...inputs);
    last = { key, result };
    return result;
  };
}
