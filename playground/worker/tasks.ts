import { analyseSamples } from "../../src/audio/analyser.js";
import { EndmarkError } from "../../src/errors.js";
import { Failure, type Job, MAX_EDITABLE_LENGTH, type Request, SAMPLE_RATE, type Tasks } from "../protocol.js";
import { directionOf } from "./direction.js";
import type { Listing } from "./listing.js";
import { inPageWords } from "./page-words.js";
import { pageOf } from "./paging.js";
import { readSource } from "./read.js";
import { rememberLast } from "./remember.js";
import { listSpoken } from "./spoken.js";
import { reply, startStep } from "./steps.js";
import { listWritten } from "./written.js";

const listingOf = rememberLast(
  ({ source, audio, ...settings }: Job) => [source.id, audio?.id, settings],
  async (job): Promise<Listing> => {
    const source = await readSource(job);
    return source.written ? listWritten(source, source.written, job) : listSpoken(source, job);
  },
);

const tasks: Tasks = {
  async preview(job) {
    const { text, written } = await readSource(job);
    const isProse = written === "text" || job.from === "spoken";
    return {
      text: text.slice(0, MAX_EDITABLE_LENGTH),
      isWhole: text.length <= MAX_EDITABLE_LENGTH,
      // Lines of markup and of times must keep their order, so there each line finds its own direction.
      direction: isProse ? directionOf(text) : "auto",
    };
  },
  page: async (job, number) => pageOf(await listingOf(job), number),
  async write(job, format) {
    const listing = await listingOf(job);
    startStep("Writing the result");
    return listing.write(format);
  },
  async listen(channels) {
    startStep("Measuring pitch, loudness and speakers");
    return analyseSamples(channels, SAMPLE_RATE, { diarize: true });
  },
};

export async function answer({ id, task, inputs }: Request): Promise<void> {
  try {
    reply({ id, result: await Reflect.apply(tasks[task], undefined, inputs) });
  } catch (error) {
    const mayPass = error instanceof Failure ? error.mayPass : !(error instanceof EndmarkError);
    reply({ id, failure: inPageWords((error as Error).message), mayPass });
  }
}
