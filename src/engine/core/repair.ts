// A window that the vector kernel has declined, in time that follows the damage. The kernel takes it in strides,
// a stride that it declines is halved down to the damage, and only that part goes to the scalar kernel.
import { HEX_VALUES, LF, PERCENT } from '../ascii.ts'
import { Fault } from '../fault.ts'

/** Converts the bytes between two addresses. A number is the count of bytes written. */
type Kernel<Otherwise> = (from: number, to: number, out: number) => number | Otherwise

const STRIDE = 1024
const LEAST = 64

export function repair(
  bytes: Uint8Array,
  start: number,
  to: number,
  target: number,
  vector: Kernel<undefined>,
  scalar: Kernel<Fault>,
): number | Fault {
  let out = target
  /** Where the stride ends that is known to hold damage. */
  let doubtEnd = start
  /** The most that goes to the scalar kernel. It doubles while damage follows damage. */
  let least = LEAST
  let lastDamage = start - STRIDE
  for (let from = start; from < to; ) {
    const doubted = doubtEnd - from
    const isCornered = doubted > 0 && doubted <= least
    const cut = cutFrom(bytes, from + (isCornered ? least : doubted > 0 ? doubted >> 1 : STRIDE), to)
    let written: number | Fault | undefined = isCornered ? undefined : vector(from, cut, out)
    if (written === undefined && !isCornered && (doubted <= 0 || cut < doubtEnd)) {
      doubtEnd = cut
      continue
    }
    if (written === undefined) {
      written = scalar(from, cut, out)
      if (written instanceof Fault) return new Fault(from - start + written.offset)
      least = from - lastDamage < LEAST * 4 ? least * 2 : LEAST
      lastDamage = cut
    }
    from = cut
    out += written
  }
  return out - target
}

/** The first place from `at` on that is surely within no escape, character or CRLF. */
function cutFrom(bytes: Uint8Array, at: number, to: number): number {
  for (; at < to; at++) {
    const byte = bytes[at]
    const mayContinue = byte === PERCENT ? HEX_VALUES[bytes[at + 1]] >> 2 === 0b10 : byte >> 6 === 0b10
    if (!mayContinue && byte !== LF && bytes[at - 1] !== PERCENT && bytes[at - 2] !== PERCENT) return at
  }
  return to
}
