import { segment } from "endmark";

const markdown = "# Tides\nHigh water is at 6.40 a.m. **Do not cross** before then.";
for (const { block, plain } of segment(markdown, { format: "markdown" })) console.log(block, plain);
