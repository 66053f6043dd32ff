// Tries livekit/tokenizer.mjs as LiveKit's StreamAdapter uses it. First: npm ci --prefix examples/livekit
import { EndmarkTokenizer } from "./livekit/tokenizer.mjs";

const stream = new EndmarkTokenizer().stream();
for (const delta of "Your parcel left St. Ives at noon. It should be with you by Friday.".match(/.{1,5}/g))
  stream.pushText(delta);
stream.endInput();
stream.close();
for await (const { token } of stream) console.log(token);
