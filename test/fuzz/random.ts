/** A seeded generator: a counter, scrambled by MurmurHash3's finaliser. Each case gets its own. */
export class Random {
  private state = 0

  constructor(...seeds: number[]) {
    for (const seed of seeds) {
      this.state ^= seed
      this.state = this.word()
    }
  }

  private word() {
    this.state = (this.state + 0x9e3779b9) | 0
    let word = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b)
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35)
    return (word ^ (word >>> 16)) >>> 0
  }

  /** Both ends are included. */
  between(lowest: number, highest: number) {
    return lowest + (this.word() % (highest - lowest + 1))
  }

  chance(probability: number) {
    return this.word() < probability * 2 ** 32
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.between(0, items.length - 1)]
  }

  /** One to `most` of the items. Leaving the others out makes these meet each other often. */
  some<T>(items: ArrayLike<T>, most: number): T[] {
    return this.list(1, most, () => this.pick(items))
  }

  list<T>(fewest: number, most: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(fewest, most) }, (_, index) => make(index))
  }
}
