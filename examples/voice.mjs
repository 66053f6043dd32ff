// Speaks a reply while it is being written.
import { createVoiceStream } from "endmark";

const reply = 'If you open `config.json` in an editor, you can set **port** there:\n\n```json\n{ "port": 8080 }\n```\n';
const voice = createVoiceStream({ language: "en", instead: { code: "The code is on your screen." } });
for (const delta of reply.match(/.{1,4}/gs)) for (const { say } of voice.push(delta)) console.log(say);
for (const { say } of voice.end()) console.log(say);
