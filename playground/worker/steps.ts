import type { Reply } from "../protocol.js";

export const reply = (message: Reply): void => self.postMessage(message);

/** Tells the page what the worker is about to do. */
export const startStep = (step: string): void => reply({ step });
