/** The timeline's lanes, in the order of entries.h. Each has a colour in style.css. */
export const LANES = [
  'Problems',
  'Session',
  'Awards',
  'Ratings, stats',
  'Guide',
  'Online',
  'Other',
];

/** The entries that the list shows: those of the chosen lanes that match the search. */
export class Selection {
  readonly numbers: Uint32Array;

  constructor(lanes: Uint8Array, isLaneShown: boolean[], matches?: Uint8Array) {
    const numbers = new Uint32Array(lanes.length);
    let count = 0;
    lanes.forEach((lane, number) => {
      if (isLaneShown[lane] && matches?.[number] !== 0) numbers[count++] = number;
    });
    this.numbers = numbers.subarray(0, count);
  }

  /** Counts those that come before an entry. */
  rankOf(number: number): number {
    let [low, high] = [0, this.numbers.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.numbers[middle] ?? 0) < number) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Returns the entry so many rows after another, or before it, as far as there are any. */
  step(number: number, rows: number): number {
    const rank = rows > 0 ? this.rankOf(number + 1) + rows - 1 : this.rankOf(number) + rows;
    const found = this.numbers[Math.max(0, Math.min(rank, this.numbers.length - 1))] ?? number;
    return Math.sign(found - number) === Math.sign(rows) ? found : number;
  }
}
