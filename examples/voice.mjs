// Speaks a reply while it is being written.
import { streamSentences } from "endmark";

const reply = "Sure, I can help with that.\n\n1. Open `config.json` in an editor.\n2. Set **port** to 8080.".match(
  /.{1,4}/gs,
);
for await (const { plain } of streamSentences(reply, { format: "markdown", eager: true, minLength: 12 }))
  console.log(plain);
