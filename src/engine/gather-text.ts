import { GATHERED, INPUT, MEMORY_SIZE, OUTPUT, TEXT } from '../../assembly/portable/bytes/layout.ts'
import { holding } from './core/live.ts'
import { Fault } from './fault.ts'
import type { Rule } from './rule.ts'

/**
 * Converts a source of any length to a new string, in the windows that `cutAfter` marks off. Bytes can only be
 * decoded. Joining a string for each window would have the runtime allocate and copy everything twice, so the
 * results wait in GATHERED until that fills up.
 *
 * @throws {RangeError} from the runtime, if the result is too long for a string
 */
export function gatherText(
  source: string | Uint8Array,
  rule: Rule,
  cutAfter: (from: number) => number,
): string | Fault {
  return holding(({ kernels, memory }) => {
    const { bytes, units } = memory
    let result = ''
    let waiting = 0
    let isWide = false

    function take(): string {
      result += isWide
        ? memory.readUnits(GATHERED >> 1, (GATHERED >> 1) + waiting)
        : memory.readAscii(GATHERED, GATHERED + waiting)
      waiting = 0
      isWide = false
      return result
    }

    for (let from = 0, to: number; from < source.length; from = to) {
      to = cutAfter(from)
      if (typeof source !== 'string') bytes.set(source.subarray(from, to), INPUT)
      const text = kernels.convertText(typeof source === 'string' ? source.slice(from, to) : to - from, rule)
      if (text instanceof Fault) return new Fault(from + text.offset)

      const { length } = text
      if (GATHERED + (waiting + length) * (isWide || text.isWide ? 2 : 1) > MEMORY_SIZE) take()
      if (text.isWide && !isWide) units.set(bytes.subarray(GATHERED, GATHERED + waiting), GATHERED >> 1)
      isWide ||= text.isWide
      if (text.isWide) bytes.copyWithin(GATHERED + waiting * 2, TEXT, TEXT + length * 2)
      else if (isWide) units.set(bytes.subarray(OUTPUT, OUTPUT + length), (GATHERED >> 1) + waiting)
      else bytes.copyWithin(GATHERED + waiting, OUTPUT, OUTPUT + length)
      waiting += length
    }
    return take()
  })
}
