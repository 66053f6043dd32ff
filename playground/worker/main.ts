import type { Request } from "../protocol.js";

// Firefox tells no one when a worker's own imports fail to download, so this file has none.
const tasks = import("./tasks.js").catch((error) => {
  // An error that is thrown outside a promise reaches the page.
  setTimeout(() => {
    throw error;
  });
  return undefined;
});

self.onmessage = async ({ data }: MessageEvent<Request>) => (await tasks)?.answer(data);
