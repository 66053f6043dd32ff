import { type AudioAnalysis, FRAME_RATE, quantile, silenceLevel } from "../audio/analysis.js";
import { badInput } from "../errors.js";
import { rank } from "../learn/math.js";
import { type Evidence, gatherEvidence } from "./features.js";
import { measureProsody } from "./prosody.js";
import { speakersByTurn } from "./turns.js";
import type { Reading } from "./units.js";
import { measuredEnd, measuredPause, measuredStart, type Word } from "./words.js";

// What audio adds to a transcript: true pauses, speakers and prosody.

/** How far a transcript may run past its audio, in seconds. Recognisers often stretch the last word. */
const OVERRUN = 0.75;
const SILENT_DECIBELS = -70;
/** Shorter silences are the closures of consonants. */
const MIN_SILENCE = 0.12;
const BREATH = { seconds: 0.6, voicedFrames: 2, silence: 0.03 };
/** A word fades for this long below the level of silence. */
const FADE = 0.06;
/** Times with fewer pauses than this among their gaps are taken to hide them. */
const MIN_PAUSE_SHARE = 0.03;
const MIN_PAUSE = 0.05;
/** How far from a join of two words a silence may lie, and how near an edge must be to take the join's time. */
const JOIN_REACH = 0.25;
const SNAP_REACH = 0.1;
/** How many words a change of speaker may move. */
const TURN_REACH = 3;

export function checkAudio(words: readonly Word[], { duration, energy }: AudioAnalysis): void {
  const latest = words.reduce((time, word) => Math.max(time, measuredStart(word) || 0), 0);
  if (words.length > 1 && words.every(({ start }) => start == null))
    throw badInput("the transcript has no times, so its words cannot be found in the audio");
  if (latest > duration + OVERRUN) {
    throw badInput(
      `the audio is shorter than the transcript: it ends at ${duration.toFixed(1)} s, and words go on to ${latest.toFixed(1)} s; it is cut off, or another recording`,
    );
  }
  if (!(quantile(energy, 0.99) > SILENT_DECIBELS))
    throw badInput("the audio is silent; check that it is the recording that was transcribed");
}

/** Stretches without speech, in seconds. A breath or a click between two silences joins them. */
function silencesOf({ energy, pitch }: AudioAnalysis): [from: number, to: number][] {
  const level = silenceLevel(energy);
  const silences: [number, number][] = [];
  for (let frame = 0, first = 0, voiced = 0; frame <= energy.length; frame++) {
    if (energy[frame] < level) continue;
    const [from, to, last] = [first / FRAME_RATE, frame / FRAME_RATE, silences.at(-1)];
    const afterBreath = last && voiced <= BREATH.voicedFrames && from - last[1] < BREATH.seconds;
    if (frame - first >= (afterBreath ? BREATH.silence : MIN_SILENCE) * FRAME_RATE) {
      if (afterBreath) last[1] = to;
      else silences.push([from, to]);
      voiced = 0;
    }
    if (pitch[frame] > 0) voiced++;
    first = frame + 1;
  }
  return silences;
}

/** Moves word edges to the silence between them, where the times have no ends or hardly any pauses. */
export function revealPauses(words: readonly Word[], audio: AudioAnalysis): readonly Word[] {
  const [starts, ends] = [words.map(measuredStart), words.map(measuredEnd)];
  const pauses = ends.filter((end, i) => starts[i + 1] - end > MIN_PAUSE).length;
  if (pauses >= MIN_PAUSE_SHARE * words.length) return words;
  const timed = starts.map((_, i) => i).filter((i) => i > 0 && !Number.isNaN(starts[i] + starts[i - 1]));
  const joins = timed.map((i) => starts[i]);
  const found = new Map<number, [number, number]>();
  for (const [from, to] of silencesOf(audio)) {
    // A silence belongs to the join that is nearest to it, and only if that is near.
    const after = rank(joins, (from + to) / 2);
    const distance = (k: number): number => Math.max(0, from - joins[k], joins[k] - to);
    const k = after > 0 && !(distance(after) < distance(after - 1)) ? after - 1 : after;
    const known = found.get(timed[k]);
    if (distance(k) < JOIN_REACH && !(known && known[1] - known[0] > to - from)) {
      // Where the times give the same edge, theirs is the more exact.
      const snapped = (edge: number): number => (Math.abs(edge - joins[k]) < SNAP_REACH ? joins[k] : edge);
      found.set(timed[k], [snapped(from + FADE), snapped(to)]);
    }
  }
  return words.map((word, i) => {
    if (Number.isNaN(starts[i])) return word;
    const start = found.get(i)?.[1] ?? starts[i];
    const end = found.get(i + 1)?.[0] ?? (Number.isNaN(ends[i]) ? starts[i + 1] : ends[i]);
    return {
      ...word,
      start,
      end: Number.isNaN(end ?? Number.NaN) ? undefined : Math.max(start, end),
      estimated: undefined,
    };
  });
}

/** Diarization places a change only roughly; the true one is at the longest pause nearby. */
function snapToPauses(speakers: (string | undefined)[], words: readonly Word[]): void {
  const pauseBefore = (i: number): number => measuredPause(words[i - 1], words[i]) || 0;
  const changes = speakers.map((_, i) => i).filter((i) => i > 0 && speakers[i] !== speakers[i - 1]);
  for (const change of changes) {
    let best = change;
    for (let i = Math.max(1, change - TURN_REACH); i <= Math.min(words.length - 1, change + TURN_REACH); i++)
      if (pauseBefore(i) > pauseBefore(best)) best = i;
    speakers.fill(speakers[best < change ? change : change - 1], Math.min(best, change), Math.max(best, change));
  }
}

/** Evidence with prosody, and each word's speaker: the transcript's own if it names any, otherwise the audio's. */
export function gatherAudioEvidence(
  transcript: readonly Word[],
  audio: AudioAnalysis,
  open = false,
  reading?: Reading,
): { evidence: Evidence; speakers: Word["speaker"][] } {
  const words = revealPauses(transcript, audio);
  let speakers = words.map(({ speaker }) => speaker);
  if (speakers.every((speaker) => speaker == null)) {
    const heard = speakersByTurn(words, audio.turns);
    snapToPauses(heard, words);
    speakers = heard;
  }
  const several = new Set(speakers).size > 1;
  const evidence = gatherEvidence(
    several ? words.map((word, i) => ({ ...word, speaker: speakers[i] })) : words,
    open,
    reading,
  );
  evidence.prosody = measureProsody(
    evidence,
    evidence.owners.map((owner) => speakers[owner]),
    audio,
  );
  return { evidence, speakers };
}
