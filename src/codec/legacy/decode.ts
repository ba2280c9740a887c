// Decoding in a legacy charset, under every policy. Bad bytes cost no more than sound ones.

import { PERCENT, PLUS_SIGN, SPACE, writeEscape, writeEscapedPoint } from '../../engine/ascii.ts'
import { DISPLAY, PLUS, REPLACE, STRICT } from '../../engine/flags.ts'
import { isHidden, isLayout, isUnsafeRaw } from '../../engine/hidden.ts'
import { Memory } from '../../engine/memory.ts'
import { GUARDED, MEMBER, type Rule } from '../../engine/rule.ts'
import { asTooLarge, decodingFault, PercentError } from '../errors.ts'
import { codeAt, escapeAt, type Source } from '../source.ts'
import { BAD, type Cursor, characterReader, SHIFTED } from './characters.ts'
import type { LegacyCodec } from './option.ts'

/** The scratch memory has room for one more character, as written, after this many units. */
const SCRATCH_FULL = 16_384
const scratch = /* @__PURE__ */ new Memory(new ArrayBuffer((SCRATCH_FULL + 32) * 2))

/** The bytes that a source stands for. A trail byte may come unescaped. */
class Unescaper implements Cursor {
  shift = 0

  constructor(
    private readonly source: Source,
    public at: number,
    private readonly to: number,
    private readonly rule: Rule,
  ) {}

  /** Raw text beyond ASCII, and a stray `%` that is a fault, end the bytes too. */
  take(): number {
    const { source, at, to, rule } = this
    if (at >= to) return -1
    const code = codeAt(source, at)
    if (code === PERCENT) {
      const byte = escapeAt(source, at, to)
      if (byte >= 0) this.at += 3
      if (byte >= 0 || rule.refusesStrays) return Math.max(byte, -1)
    }
    if (code >= 0x80 && typeof source === 'string') return -1
    this.at++
    return code === PLUS_SIGN && rule.flags & PLUS ? SPACE : code
  }
}

/** `text` reads bytes in the encoding of this name. */
export function legacyDecoder(name: string, text: LegacyCodec['text']): LegacyCodec['decode'] {
  const readCharacter = characterReader(name, text)
  const { units } = scratch

  return (source, from, to, rule) => {
    const { flags, members } = rule
    const cursor = new Unescaper(source, from, to, rule)
    let result = ''
    let out = 0
    let afterShift = false
    while (cursor.at < to) {
      if (out > SCRATCH_FULL) {
        result = withScratch(result, out)
        out = 0
      }
      const start = cursor.at
      const lead = cursor.take()
      let character = lead < 0 ? codeAt(source, cursor.at++) : readCharacter(lead, cursor)
      if (lead < 0) {
        if (character === PERCENT) throw decodingFault(source, start, to)
        cursor.shift = 0
        afterShift = false
      } else {
        // Two shifts in a row are an error.
        const shifts = character === SHIFTED
        if (shifts && afterShift) character = BAD
        afterShift = shifts
        if (character === SHIFTED) continue
      }

      if (lead >= 0 && character === BAD) {
        if (flags & STRICT) {
          throw new PercentError('INVALID_CHARSET', `The decoded bytes are not ${name}`, { offset: start })
        }
        if (flags & REPLACE) units[out++] = 0xfffd
        else out = copyAsWritten(source, start, cursor.at, out, flags)
      } else if (cursor.at === start + 1) {
        const isUnsafe = flags & DISPLAY && isUnsafeRaw(character)
        const next = isUnsafe && cursor.at < to ? codeAt(source, cursor.at) : -1
        if (isUnsafe && !isLayout(character, next)) out = writeEscapedPoint(units, out, character)
        else units[out++] = character
      } else if (
        character >>> 7 ? flags & DISPLAY && isHidden(pointOf(character)) : members[character] === MEMBER
      ) {
        out = copyAsWritten(source, start, cursor.at, out, flags)
      } else {
        if (character >>> 7 === 0 && members[character] === GUARDED) throw decodingFault(source, start, to)
        units[out++] = character
        if (character >>> 16) units[out++] = character >>> 16
      }
    }
    return withScratch(result, out)
  }
}

function withScratch(text: string, length: number): string {
  try {
    return text + scratch.readUnits(0, length)
  } catch (error) {
    throw asTooLarge(error)
  }
}

/** A raw byte that text cannot hold becomes an escape. */
function copyAsWritten(source: Source, from: number, to: number, out: number, flags: number): number {
  for (let at = from; at < to; at++) {
    const code = codeAt(source, at)
    if (code >= 0x80 || (flags & DISPLAY && isUnsafeRaw(code))) out = writeEscape(scratch.units, out, code)
    else scratch.units[out++] = code
  }
  return out
}

function pointOf(character: number): number {
  const first = character & 0xffff
  return first >> 10 === 0x36 ? ((first - 0xd7c0) << 10) | ((character >> 16) & 0x3ff) : first
}
