/** Maps (history node, word) to an n-gram's node. Node 0, the empty history, doubles as "absent". */
export class PairIndex {
  private slots: Int32Array;
  private size = 0;

  constructor(expected = 0) {
    this.slots = new Int32Array(3 * 2 ** Math.ceil(Math.log2(2 * expected + 64)));
  }

  get(history: number, word: number): number {
    return this.slots[this.find(history, word) + 2];
  }

  set(history: number, word: number, node: number): void {
    if (++this.size * 4.5 > this.slots.length) {
      const old = this.slots;
      this.slots = new Int32Array(old.length * 2);
      for (let at = 0; at < old.length; at += 3) if (old[at + 2] !== 0) this.put(old[at], old[at + 1], old[at + 2]);
    }
    this.put(history, word, node);
  }

  private put(history: number, word: number, node: number): void {
    const at = this.find(history, word);
    this.slots[at] = history;
    this.slots[at + 1] = word;
    this.slots[at + 2] = node;
  }

  private find(history: number, word: number): number {
    const { slots } = this;
    const mask = slots.length / 3 - 1;
    const hash = Math.imul(history, 0x9e3779b1) + Math.imul(word, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * 3;
      if (slots[at + 2] === 0 || (slots[at] === history && slots[at + 1] === word)) return at;
    }
  }
}
