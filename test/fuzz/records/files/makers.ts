import type { Random } from '../../random.ts'

/** `value()` makes what a command converts, and `request()` a request line. */
export interface Makers {
  random: Random
  value(): string
  request(): string
  rowCount: number
}

export const rowsOf = ({ random, rowCount }: Makers, make) => random.list(0, rowCount, make)
