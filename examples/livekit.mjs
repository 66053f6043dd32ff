// Drives the tokenizer as LiveKit's StreamAdapter does. It needs @livekit/agents.
import { EndmarkTokenizer } from "endmark/livekit";

const stream = new EndmarkTokenizer().stream();
for (const delta of "Your parcel left **St. Ives** at noon. It should be with you by Friday.".match(/.{1,5}/g))
  stream.pushText(delta);
stream.endInput();
stream.close();
for await (const { token } of stream) console.log(token);
