// A bit for each byte of the input that may be structure. Finding them all first takes no branch, and then each
// search is a shift and a count of zeros. The idea is simdjson's: https://arxiv.org/abs/1902.08318
import { NIBBLE_BITS, nibblesOutside } from '../classify'
import { gatherer, highGaps, lowGaps, splat, toBits } from '../vector'
import { MARKED, MARKS, RECORDS } from './layout'

/** A word of marks that is read from any bit of a byte holds at least this many. */
export const WORD = 56

/** Marks the members of MARKED, up to and including `end`. A search within that range looks at no other mark. */
export function findMarks(from: i32, end: i32): void {
  const set = v128.load(MARKED)
  const nibbleBits = v128.load(NIBBLE_BITS)
  const x0f = splat(0x0f)
  const gather = gatherer()
  for (let at = from & ~7, out = MARKS - RECORDS / 8 + (from >>> 3); at <= end; at += 32, out += 4) {
    const a = v128.load(at)
    const b = v128.load(at, 16)
    const first = nibblesOutside(i8x16.shr_u(a, 4), v128.and(a, x0f), set, nibbleBits)
    const second = nibblesOutside(i8x16.shr_u(b, 4), v128.and(b, x0f), set, nibbleBits)
    const low = toBits(lowGaps(first), gather) | (toBits(highGaps(first), gather) << 8)
    store<i32>(out, low | (toBits(lowGaps(second), gather) << 16) | (toBits(highGaps(second), gather) << 24))
  }
}

/** The marks of WORD bytes from `at` on. RECORDS is a multiple of eight. */
@inline export function marksAt(at: i32): u64 {
  return (load<u64>(MARKS - RECORDS / 8 + (at >>> 3)) >>> (at & 7)) & ((<u64>1 << WORD) - 1)
}

/** As `ctz`, for which V8 on Arm calls into C. */
@inline export function lowestBit(marks: u64): i32 {
  return 63 - <i32>clz(marks & -marks)
}

/** The first mark from `at` on. There is one at the end of the input. */
@inline export function nextMark(at: i32): i32 {
  let marks = marksAt(at)
  while (!marks) marks = marksAt((at += WORD))
  return at + lowestBit(marks)
}
