/** What went wrong: the data, a model file, an option's value, or a stated limit. */
export type ErrorCode = "BAD_INPUT" | "BAD_MODEL" | "BAD_OPTION" | "TOO_LARGE";

/** Every error that endmark raises on purpose. Its message is one line. */
export class EndmarkError extends Error {
  override readonly name = "EndmarkError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const badInput = (message: string): EndmarkError => new EndmarkError("BAD_INPUT", message);
export const badOption = (message: string): EndmarkError => new EndmarkError("BAD_OPTION", message);
export const tooLarge = (message: string): EndmarkError => new EndmarkError("TOO_LARGE", message);

/** Puts a place, such as a file or a line, in front of one of our errors. Others pass unchanged. */
export function locate(place: string, error: unknown): unknown {
  return error instanceof EndmarkError ? new EndmarkError(error.code, `${place}: ${error.message}`) : error;
}

/** Runs `work`, and names `place` in any error of ours. */
export function at<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw locate(place, error);
  }
}

export function checkThreshold(threshold: number | undefined): void {
  if (threshold !== undefined && !(typeof threshold === "number" && threshold >= 0 && threshold <= 1)) {
    throw badOption(
      `threshold must be a number from 0 to 1, not ${typeof threshold === "string" ? `the string "${threshold}"` : threshold}`,
    );
  }
}

const notOneOf = (option: string, value: unknown, choices: readonly string[]): EndmarkError =>
  badOption(`${option} must be one of ${choices.join(", ")}, not ${JSON.stringify(value)}`);

export function checkChoice(option: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value)) throw notOneOf(option, value, choices);
}

/** The row of a table that has this name. `option` is what an error calls it. */
export function choose<Row extends { readonly name: string }>(
  option: string,
  name: unknown,
  table: readonly Row[],
): Row {
  const row = table.find((own) => own.name === name);
  if (!row) throw notOneOf(option, name, namesOf(table));
  return row;
}

export const namesOf = <Name>(table: readonly { readonly name: Name }[]): Name[] => table.map(({ name }) => name);

/** An option that is true, false or left out. */
export function checkSwitch(name: string, value: boolean | undefined, otherwise: boolean): boolean {
  if (value != null && typeof value !== "boolean") throw badOption(`${name} must be true or false`);
  return value ?? otherwise;
}
