// The lines that tell what the page is doing, and what went wrong.

import { byId, element } from "./dom.js";

let busyTasks = 0;

export function showStep(step: string): void {
  byId("step").textContent = `${step}…`;
}

/** Shows a sign of progress while some work goes on. The style sheet holds it back for work that is over at once. */
export async function whileBusy<Result>(work: () => Promise<Result>): Promise<Result> {
  const count = (change: number): void => {
    busyTasks += change;
    byId("result").ariaBusy = `${busyTasks > 0}`;
  };
  count(1);
  try {
    return await work();
  } finally {
    count(-1);
  }
}

const asSentence = (message: string): string => message[0].toUpperCase() + message.slice(1);

export function showStatus(status: string, warnings: readonly string[] = []): void {
  byId("status").textContent = status;
  byId("warnings").replaceChildren(...warnings.map((warning) => element("p", "", asSentence(warning))));
  byId("problem").hidden = true;
}

/** `name` is that of the file at fault, if there is one. */
export function showProblem(name: string, message: string, canRetry = false): void {
  byId("message").textContent = name ? `${name}: ${message}` : asSentence(message);
  byId("retry").hidden = !canRetry;
  byId("problem").hidden = false;
  // On a phone the message lies below the text box, where someone who is typing should stay.
  if (document.activeElement !== byId("input")) byId("problem").scrollIntoView({ block: "nearest" });
}
