import { FRAME_RATE, type SpeakerTurn } from "./analysis.js";
import { Gaussian, PARAMETERS, separation } from "./gaussian.js";
import { CEPSTRA } from "./spectrum.js";

// Speaker diarization: BIC change detection, agglomerative clustering, then Viterbi resegmentation.

/** Speech frames in a block, and blocks on each side of a tested change. */
const BLOCK = 25;
const SIDE = 8;
/** The weight of the BIC penalty when merging, and the most frames that count as evidence; see `distance`. */
const MERGE_PENALTY = 3;
const MAX_EVIDENCE = 3000;
/** A cluster of fewer frames is no speaker. */
const MIN_SPEAKER_FRAMES = 250;
/** The log likelihood that a change of speaker must gain. */
const SWITCH_COST = 14;
/** Segments clustered at once; more are clustered in groups first, which keeps the time linear. */
const GROUP = 120;
/** A pause shorter than this stays inside a turn, in seconds. */
const BRIDGED_PAUSE = 1.2;

const penalty = (frames: number): number => (PARAMETERS / 2) * Math.log(frames);

/** Pools the blocks between the peaks of the BIC difference. */
function detectSegments(blocks: readonly Gaussian[]): Gaussian[] {
  const gains = blocks.map((_, at) => {
    if (at < SIDE / 2 || blocks.length - at < SIDE / 2) return 0;
    const [left, right] = [
      Gaussian.pooled(blocks.slice(Math.max(0, at - SIDE), at)),
      Gaussian.pooled(blocks.slice(at, at + SIDE)),
    ];
    return separation(left, right) - penalty(left.count + right.count);
  });
  const isPeak = (gain: number, at: number): boolean =>
    gain > 0 && gains.slice(Math.max(0, at - SIDE + 2), at + SIDE - 1).every((other) => other <= gain);
  const changes = gains.flatMap((gain, at) => (at === 0 || isPeak(gain, at) ? [at] : []));
  return changes.map((from, k) => Gaussian.pooled(blocks.slice(from, changes[k + 1])));
}

/**
 * Under 0 when two clusters are one speaker. Plain BIC would part any two large clusters, as a voice is never quite
 * Gaussian, so the evidence is scaled down as if neither had more than MAX_EVIDENCE frames.
 */
function distance(a: Gaussian, b: Gaussian): number {
  const weight = (a.count * b.count) / (a.count + b.count);
  const scale = Math.min(1, MAX_EVIDENCE / 2 / weight);
  return separation(a, b) * scale - MERGE_PENALTY * penalty(Math.min(a.count + b.count, 2 * MAX_EVIDENCE));
}

function cluster(segments: readonly Gaussian[]): Gaussian[] {
  if (segments.length > GROUP) {
    const groups = Array.from({ length: Math.ceil(segments.length / GROUP) }, (_, k) =>
      cluster(segments.slice(k * GROUP, (k + 1) * GROUP)),
    ).flat();
    return groups.length < segments.length ? cluster(groups) : groups;
  }
  const clusters = [...segments];
  const distances = clusters.map((a, i) => clusters.slice(0, i).map((b) => distance(a, b)));
  for (;;) {
    let [least, later, earlier] = [0, 0, 0];
    distances.forEach((row, i) => {
      for (let j = 0; j < i; j++) if (row[j] < least) [least, later, earlier] = [row[j], i, j];
    });
    if (least === 0) return clusters;
    clusters[earlier] = Gaussian.pooled([clusters[earlier], ...clusters.splice(later, 1)]);
    distances.splice(later, 1);
    for (const row of distances) row.splice(later, 1);
    clusters.forEach((other, i) => {
      if (i !== earlier) distances[Math.max(i, earlier)][Math.min(i, earlier)] = distance(other, clusters[earlier]);
    });
  }
}

/** The likeliest speaker of each block, with a cost for each change. */
function resegment(frames: Float32Array, blockCount: number, speakers: readonly Gaussian[]): number[] {
  const fits = speakers.map((speaker) => {
    const densities = speaker.logDensities(frames);
    // Neighbouring frames overlap, so they count for far less than independent ones.
    return new Float32Array(blockCount).map(
      (_, block) =>
        densities.subarray(block * BLOCK, (block + 1) * BLOCK).reduce((sum, density) => sum + density, 0) / 5,
    );
  });
  let scores = speakers.map(() => 0);
  const cameFrom = Array.from({ length: blockCount }, (_, block) => {
    const top = Math.max(...scores);
    const sources = scores.map((score, speaker) => (score >= top - SWITCH_COST ? speaker : scores.indexOf(top)));
    scores = scores.map((score, speaker) => Math.max(score, top - SWITCH_COST) + fits[speaker][block]);
    return sources;
  });
  const path = new Array<number>(blockCount);
  for (let block = blockCount - 1, speaker = scores.indexOf(Math.max(...scores)); block >= 0; block--) {
    path[block] = speaker;
    speaker = cameFrom[block][speaker];
  }
  return path;
}

/** `cepstra` has every frame; `speech` lists those in which someone speaks. */
export function diarize(cepstra: Float32Array, speech: Int32Array): SpeakerTurn[] {
  if (speech.length === 0) return [];
  const frames = new Float32Array(speech.length * CEPSTRA).map(
    (_, at) => cepstra[speech[Math.floor(at / CEPSTRA)] * CEPSTRA + (at % CEPSTRA)],
  );
  const blocks = Array.from({ length: Math.ceil(speech.length / BLOCK) }, (_, k) =>
    Gaussian.of(frames, k * BLOCK, Math.min(speech.length, (k + 1) * BLOCK)),
  );
  let speakers = detectSegments(blocks);
  let path: number[] = [];
  for (let pass = 0; pass < 2; pass++) {
    const clusters = cluster(speakers).sort((a, b) => b.count - a.count);
    const kept = clusters.filter(({ count }, k) => k === 0 || count >= MIN_SPEAKER_FRAMES);
    path = resegment(frames, blocks.length, kept);
    speakers = [...new Set(path)].map((speaker) =>
      Gaussian.pooled(blocks.filter((_, block) => path[block] === speaker)),
    );
  }

  const order = [...new Set(path)];
  const turns: { start: number; end: number; speaker: string }[] = [];
  speech.forEach((frame, k) => {
    const speaker = `S${order.indexOf(path[Math.floor(k / BLOCK)]) + 1}`;
    const [start, end, last] = [frame / FRAME_RATE, (frame + 1) / FRAME_RATE, turns.at(-1)];
    if (last?.speaker === speaker && start - last.end < BRIDGED_PAUSE) last.end = end;
    else turns.push({ start, end, speaker });
  });
  return turns;
}
