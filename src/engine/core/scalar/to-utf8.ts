import { Fault } from '../../fault.ts'
import type { Memory } from '../../memory.ts'

/** Transcodes the units between two indices. A lone surrogate is a fault. */
export function toUtf8(
  { units, bytes }: Memory,
  start: number,
  to: number,
  target: number,
  replace: boolean,
): number | Fault {
  let out = target
  for (let from = start; from < to; from++) {
    let point = units[from]
    if (point < 0x80) {
      bytes[out++] = point
      continue
    }
    if (point < 0x800) {
      bytes[out++] = 0xc0 | (point >> 6)
    } else {
      if ((point & 0xf800) === 0xd800) {
        if (point < 0xdc00 && from + 1 < to && (units[from + 1] & 0xfc00) === 0xdc00) {
          point = ((point - 0xd7c0) << 10) | (units[++from] & 0x3ff)
        } else if (replace) point = 0xfffd
        else return new Fault(from - start)
      }
      if (point > 0xffff) {
        bytes[out++] = 0xf0 | (point >> 18)
        bytes[out++] = 0x80 | ((point >> 12) & 0x3f)
      } else {
        bytes[out++] = 0xe0 | (point >> 12)
      }
      bytes[out++] = 0x80 | ((point >> 6) & 0x3f)
    }
    bytes[out++] = 0x80 | (point & 0x3f)
  }
  return out - target
}
