#!/usr/bin/env node
import { CommanderError } from "commander";
import { EndmarkError } from "../errors.js";
import { explainFailure } from "../files.js";
import { createProgram } from "./program.js";
import { warn } from "./terminal.js";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code === "EPIPE") process.exit(0);
  warn(`standard output: ${(explainFailure(error) as Error).message}`);
  process.exit(1);
});
process.stderr.on("error", () => {});

try {
  await createProgram((code) => {
    process.exitCode = code;
  }).parseAsync();
} catch (failure) {
  const error = explainFailure(failure);
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    warn(error instanceof EndmarkError ? error.message : `unexpected failure, please report it: ${error}`);
    process.exitCode = error instanceof EndmarkError && error.code === "BAD_OPTION" ? 2 : 1;
  }
}
