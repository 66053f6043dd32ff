import fc from "fast-check";

// Set SEED and RUNS to search further than the quick, repeatable default.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 200) });
