// The browser decodes recordings, so the page needs no decoders of its own.

import type { AudioAnalysis } from "../../src/audio/analysis.js";
import { Failure, SAMPLE_RATE } from "../protocol.js";
import { ask } from "./engine.js";
import { showStep } from "./status.js";

/** A browser decodes a file whole, at over a gigabyte an hour. The command decodes in pieces. */
const MAX_HOURS = 2;

export const isRecording = ({ type }: File): boolean => /^(audio|video)\//.test(type);

async function secondsOf(file: File): Promise<number> {
  const player = Object.assign(new Audio(), { preload: "metadata", src: URL.createObjectURL(file) });
  await new Promise((resolve) => {
    player.onloadedmetadata = player.onerror = resolve;
  });
  URL.revokeObjectURL(player.src);
  return player.duration;
}

export async function listenTo(file: File): Promise<AudioAnalysis> {
  showStep(`Decoding ${file.name}`);
  const seconds = await secondsOf(file);
  // A file that was recorded as a stream states no length.
  if (Number.isFinite(seconds) && seconds > MAX_HOURS * 3600)
    throw new Failure(`the playground takes up to ${MAX_HOURS} hours of audio; use the endmark command for more`);
  const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
  const sound = await file
    .arrayBuffer()
    .then((bytes) => decoder.decodeAudioData(bytes))
    .catch(() => Promise.reject(new Failure("this browser cannot decode the audio; convert it to WAV or MP3")));
  return ask(
    "listen",
    Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel).slice()),
  );
}
