import { GUARD, KEEP_HIGH, KEEP_SET, PLUS, STRICT } from '../portable/bytes/flags'
import {
  FIELDS,
  IS_WIDE,
  NO_MORE_FIELDS,
  OUTPUT,
  RULE,
  RULE_GUARD,
  SQUEEZE_HIGH,
  SQUEEZE_LOW,
  UNSOUND,
} from '../portable/bytes/layout'
import { DIGIT_VALUES, hexValues, LETTER_VALUES, NIBBLE_BITS, nibblesOutside, swapPlus } from './classify'
import {
  ahead1,
  ahead2,
  anyHighBit,
  back1,
  back2,
  count,
  countBefore,
  firstLanes,
  gatherer,
  highBit,
  highGaps,
  highLanes,
  lowestBit,
  lowGaps,
  lowLanes,
  splat,
  toBits,
  zeros,
} from './lanes'
import { copyPlainRun, decodeEscapeRun } from './runs'

/** Fills up the last block: it decodes to itself and is no hex digit or delimiter. */
const FILLER = 0x5f
/** After each strip of this many bytes, the loop checks whether the strip had no escapes, or only escapes. */
const STRIP = 128
const ALL_ESCAPES = STRIP / 3 + 1

// The loop is compiled once for each of these three modes.
/** Assumes that every `%` starts an escape, which is quicker, and gives up at the end if it dropped any but digits. */
const HOPEFUL = 0
/** Leaves a stray `%` and the escapes of the set's members as they are. */
const CAREFUL = 1
/** As HOPEFUL, and notes in FIELDS where the raw `=` and `&` land. */
const FORM = 2

/**
 * How many digits of the block's last escape lie in the next block. That escape has been written, so they are skipped.
 */
// @inline
function digitsPastBlock(starts: v128): i32 {
  const lastStart = 31 - clz(i8x16.bitmask(starts))
  return max(0, lastStart + 3 - 16)
}

/**
 * Decodes a block at a time.
 *
 *   bytes     a % 2 0 % z
 *   starts    · x · · · ·    a % with two hex digits after it takes their value
 *   dropped   · · x x · ·    and the digits are squeezed out
 *
 * The length of a strip's output says whether a run has begun, which has a quicker loop in runs.ts:
 *
 *   128 bytes in, 128 out       no escape      copyPlainRun, then back here
 *   128 bytes in, 43 or fewer   only escapes   decodeEscapeRun, then back here
 *   anything between            a mix          the next strip
 *
 * Those loops check their own input, so a wrong guess costs time but never changes the result.
 */
// @inline
function decodeBlocks(from: i32, to: i32, out: i32, rule: i32, flags: i32, mode: i32): i32 {
  const displaced = v128.load(to)
  v128.store(to, splat(FILLER))

  let field = FIELDS
  let nameEnd = -1
  let faults = zeros()
  let seen = zeros()
  do {
    const percent = splat(0x25)
    const x0f = splat(0x0f)
    const x20 = splat(0x20)
    const x30 = splat(0x30)
    const x60 = splat(0x60)
    const digitValues = v128.load(DIGIT_VALUES)
    const letterValues = v128.load(LETTER_VALUES)
    const nibbleBits = v128.load(NIBBLE_BITS)
    const set = v128.load(rule)
    const guard = v128.load(rule + RULE_GUARD)
    const ampersand = splat(0x26)
    const equalsSign = splat(0x3d)
    const plus = splat(0x2b)
    const plusToSpace = splat(flags & PLUS ? 0x2b ^ 0x20 : 0)
    const gather = gatherer()
    let next = v128.load(from)
    let digits = hexValues(next, digitValues, letterValues, x20, x30, x60)
    let startsBefore = zeros()
    let written: i32
    let isPlain: bool
    do {
      const stripEnd = min(from + STRIP, to)
      const stripOut = out
      do {
        let bytes = next
        next = v128.load(from + 16)
        const digitsAfter = hexValues(next, digitValues, letterValues, x20, x30, x60)
        const high = ahead1(digits, digitsAfter)
        const low = ahead2(digits, digitsAfter)
        const values = v128.bitselect(low, i16x8.shl(high, 4), x0f)
        const percents = i8x16.eq(bytes, percent)
        let starts = percents
        if (mode === CAREFUL) {
          const twoDigits = v128.and(high, low)
          faults = v128.or(faults, v128.andnot(percents, twoDigits))
          const notKept = nibblesOutside(v128.and(high, x0f), v128.and(low, x0f), set, nibbleBits)
          starts = v128.and(v128.and(percents, highBit(twoDigits)), notKept)
        }
        if (mode === FORM) {
          bytes = v128.xor(bytes, v128.and(i8x16.eq(bytes, plus), plusToSpace))
        } else if (flags & (PLUS | GUARD | KEEP_HIGH)) {
          if (mode === CAREFUL && flags & KEEP_HIGH) starts = v128.andnot(starts, highBit(values))
          if (flags & PLUS) bytes = swapPlus(bytes, 0x2b)
          if (flags & GUARD) {
            const unguarded = nibblesOutside(v128.and(high, x0f), v128.and(low, x0f), guard, nibbleBits)
            faults = v128.or(faults, v128.andnot(starts, unguarded))
          }
        }
        const dropped = v128.or(back1(startsBefore, starts), back2(startsBefore, starts))
        const keptA = lowGaps(dropped)
        const keptB = highGaps(dropped)
        if (mode !== CAREFUL) faults = v128.or(faults, v128.andnot(dropped, digits))
        digits = digitsAfter
        startsBefore = starts

        if (mode === FORM) {
          const delimiters = v128.or(i8x16.eq(bytes, ampersand), i8x16.eq(bytes, equalsSign))
          let marks = toBits(lowLanes(delimiters), gather) | (toBits(highLanes(delimiters), gather) << 8)
          for (; marks; marks &= marks - 1) {
            const lane = lowestBit(marks)
            const position = out - OUTPUT + countBefore(keptA, keptB, lane)
            nameEnd = select<i32>(position, nameEnd, nameEnd < 0)
            if (load<u8>(from + lane) === 0x26) {
              store<i32>(field, nameEnd)
              store<i32>(field + 4, position)
              field += 8
              nameEnd = -1
            }
          }
        }

        const decoded = v128.bitselect(values, bytes, starts)
        if (mode === FORM) seen = v128.or(seen, decoded)
        v128.store(out, i8x16.swizzle(decoded, v128.load(SQUEEZE_LOW + (toBits(keptA, gather) << 3))))
        out += count(keptA)
        v128.store(out, i8x16.swizzle(decoded, v128.load(SQUEEZE_HIGH + (toBits(keptB, gather) << 3))))
        out += count(keptB)
      } while ((from += 16) < stripEnd)
      written = out - stripOut
      // A plain run would pass over a form's delimiters.
      isPlain = mode !== FORM && written === STRIP
    } while (from < to && !isPlain && written > ALL_ESCAPES)

    const skipped = digitsPastBlock(startsBefore)
    if (mode !== CAREFUL) faults = v128.or(faults, v128.andnot(firstLanes(skipped), digits))
    from += skipped
    if (from >= to) break
    if (isPlain) {
      const read = copyPlainRun(from, to, out, flags)
      from += read
      out += read
    } else {
      const read = decodeEscapeRun(from, to, out, rule, flags)
      from += read
      out += read / 3
      if (mode === FORM) seen = splat(0x80)
    }
  } while (from < to)

  if (mode === FORM) {
    store<i32>(field, NO_MORE_FIELDS)
    store<i32>(IS_WIDE, i32(anyHighBit(seen)))
  }
  v128.store(to, displaced)
  const faultsCount = mode !== CAREFUL || (flags & STRICT) !== 0
  return faultsCount && v128.any_true(highBit(faults)) ? UNSOUND : out - (from - to)
}

/** Returns the end of the output, or UNSOUND at a stray `%` or a guarded escape that the rule refuses. */
export function decodeBytes(from: i32, to: i32, out: i32, rule: i32, flags: i32): i32 {
  const end = flags & KEEP_SET ? UNSOUND : decodeBlocks(from, to, out, rule, flags, HOPEFUL)
  return end === UNSOUND ? decodeBlocks(from, to, out, rule, flags, CAREFUL) : end
}

/** Decodes a form that ends in `&` to OUTPUT, delimiters included. It clears IS_WIDE if all is surely ASCII. */
export function decodeFields(from: i32, to: i32, flags: i32): i32 {
  return decodeBlocks(from, to, OUTPUT, RULE, flags, FORM)
}
