import { BOUNDARY, END, type NgramModel, ngramWord } from "./ngrams.js";

/** Every way through a word sequence, with or without a boundary after each word. Equal states are merged. */
export class Lattice {
  /** The arcs of word i lie from `firstArcs[i]` to `firstArcs[i + 1]`; odd ones carry a boundary. */
  private readonly firstArcs = [0];
  private readonly sources: number[] = [];
  private readonly targets: number[] = [];
  private readonly probabilities: number[] = [];
  /** The nodes after i words lie from `firstNodes[i]` to `firstNodes[i + 1]`. */
  private readonly firstNodes = [0, 1];

  constructor(model: NgramModel, words: readonly string[]) {
    // A model from another toolkit has one sentence a document; there, a boundary is its end and a fresh start.
    const restarts = !model.has(BOUNDARY);
    const boundary = model.idOf(restarts ? END : BOUNDARY);
    let states = [model.start];
    words.forEach((word, i) => {
      const id = model.idOf(ngramWord(word));
      const following: number[] = [];
      const addArc = (source: number, state: number, logProbability: number): void => {
        const known = following.indexOf(state);
        this.sources.push(this.firstNodes[i] + source);
        this.targets.push(this.firstNodes[i + 1] + (known < 0 ? following.push(state) - 1 : known));
        this.probabilities.push(Math.exp(Math.LN10 * Math.max(-100, logProbability)));
      };
      states.forEach((state, source) => {
        const plain = model.advance(state, id);
        const ended = model.advance(plain.next, boundary);
        addArc(source, plain.next, plain.logProbability);
        addArc(source, restarts ? model.start : ended.next, plain.logProbability + ended.logProbability);
      });
      states = following;
      this.firstArcs.push(this.sources.length);
      this.firstNodes.push(this.firstNodes[i + 1] + states.length);
    });
  }

  /** Forward-backward. Takes each gap's log likelihood ratio for a boundary, and returns its posterior log-odds. */
  decode(evidence: ArrayLike<number>): Float32Array {
    const { firstArcs, firstNodes, sources, targets, probabilities } = this;
    const length = firstArcs.length - 1;
    const forward = new Float64Array(firstNodes[length + 1]);
    const backward = new Float64Array(forward.length).fill(1, firstNodes[length]);
    const normalise = (scores: Float64Array, position: number): void => {
      let total = 0;
      for (let node = firstNodes[position]; node < firstNodes[position + 1]; node++) total += scores[node];
      for (let node = firstNodes[position]; node < firstNodes[position + 1]; node++) scores[node] /= total;
    };
    forward[0] = 1;
    for (let i = 0; i < length; i++) {
      const ratio = Math.exp(evidence[i]);
      for (let arc = firstArcs[i]; arc < firstArcs[i + 1]; arc++)
        forward[targets[arc]] += forward[sources[arc]] * probabilities[arc] * (arc & 1 ? ratio : 1);
      normalise(forward, i + 1);
    }
    const logOdds = new Float32Array(length);
    for (let i = length - 1; i >= 0; i--) {
      const ratio = Math.exp(evidence[i]);
      const mass = [1e-300, 1e-300];
      for (let arc = firstArcs[i]; arc < firstArcs[i + 1]; arc++) {
        const onward = backward[targets[arc]] * probabilities[arc] * (arc & 1 ? ratio : 1);
        backward[sources[arc]] += onward;
        mass[arc & 1] += forward[sources[arc]] * onward;
      }
      normalise(backward, i);
      logOdds[i] = Math.log(mass[1] / mass[0]);
    }
    return logOdds;
  }
}
