import { GOLDEN_RATIO } from "./math.js";

/** Numbers hashed ids 1, 2, 3… in order of arrival. Index 0 stands for every unknown id. */
export class IdIndex {
  size = 0;
  /** Pairs of id and index, with open addressing. */
  private slots = new Int32Array(2048);

  static of(ids: Iterable<number>): IdIndex {
    const index = new IdIndex();
    for (const id of ids) index.add(id);
    return index;
  }

  get(id: number): number {
    return this.slots[this.find(id) + 1];
  }

  add(id: number): number {
    const slot = this.find(id);
    if (this.slots[slot + 1] !== 0) return this.slots[slot + 1];
    this.slots[slot] = id;
    this.slots[slot + 1] = ++this.size;
    if (this.size * 4 > this.slots.length) this.grow();
    return this.size;
  }

  /** The ids by index; the first is a placeholder. */
  ids(): Int32Array {
    const ids = new Int32Array(this.size + 1);
    for (let slot = 0; slot < this.slots.length; slot += 2) ids[this.slots[slot + 1]] = this.slots[slot];
    return ids;
  }

  private find(id: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (Math.imul(id, GOLDEN_RATIO) >>> 4) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== id) slot = (slot + 2) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const slot = this.find(old[from]);
      this.slots[slot] = old[from];
      this.slots[slot + 1] = old[from + 1];
    }
  }
}
