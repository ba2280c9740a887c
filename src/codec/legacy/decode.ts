// Decoding in a legacy charset, under every policy. Bad bytes throw nothing inside the loop, so they stay cheap.

import { hexPair, PERCENT, PLUS_SIGN, SPACE, writeEscape, writeEscapedPoint } from '../../engine/ascii.ts'
import { DISPLAY, PLUS, REPLACE, STRICT } from '../../engine/flags.ts'
import { isHidden, isLayout, isUnsafeRaw } from '../../engine/hidden.ts'
import { Memory } from '../../engine/memory.ts'
import { GUARDED, MEMBER, type Rule } from '../../engine/rule.ts'
import { asTooLarge, decodingFault, PercentError } from '../errors.ts'
import type { Source } from '../source.ts'
import { BAD, type Cursor, characterReader, characterTable, SHIFTED, UNKNOWN } from './characters.ts'
import type { LegacyCodec } from './option.ts'

/** The source is copied into an array a block at a time, since a loop reads that faster than a string. */
const BLOCK = 4096
/** Enough of the next block to finish any character. */
const OVERLAP = 16

const input = /* @__PURE__ */ new Memory(new ArrayBuffer((BLOCK + OVERLAP + 2) * 2))
/** `display` can turn one unit into three escapes. */
const output = /* @__PURE__ */ new Memory(new ArrayBuffer((BLOCK + OVERLAP) * 9 * 2))

/** The bytes that the block in `input` stands for. A character's later bytes may come unescaped. */
class Unescaper implements Cursor {
  at = 0
  shift = 0
  length = 0
  readonly lastRawByte: number

  constructor(
    private readonly source: Source,
    readonly rule: Rule,
  ) {
    this.lastRawByte = typeof source === 'string' ? 0x7f : 0xff
  }

  load(from: number, to: number): void {
    const { source } = this
    const { units } = input
    const length = Math.min(to - from, BLOCK + OVERLAP)
    if (typeof source === 'string') input.writeUnits(source.slice(from, from + length), 0)
    else if (length > 64) units.set(source.subarray(from, from + length))
    else for (let i = 0; i < length; i++) units[i] = source[from + i]
    // This is no byte and no hex digit, so it ends any character or escape.
    units[length] = 0xffff
    this.length = length
    this.at = 0
  }

  /**
   * The next byte, or -1: at the end, at a string's raw character beyond ASCII, and at a stray `%` that the rule
   * refuses.
   */
  take(): number {
    const { at, rule } = this
    const { units } = input
    const code = units[at]
    if (code === PERCENT) {
      const byte = hexPair(units[at + 1], units[at + 2])
      if (byte >= 0) this.at += 3
      if (byte >= 0 || rule.refusesStrays) return Math.max(byte, -1)
    }
    if (code > this.lastRawByte) return -1
    this.at++
    return code === PLUS_SIGN && rule.flags & PLUS ? SPACE : code
  }
}

const takeKnown = /* @__PURE__ */ knownTaker(input, output)

/** V8 treats what a closure captures as constant, so the loop reaches its memory directly. */
function knownTaker({ units: codes }: Memory, { units }: Memory) {
  /**
   * Decodes the characters of one or two bytes that `known` has, and returns where their output ends. It stops at
   * `end`, and at any character whose result depends on a policy or an option.
   */
  return (cursor: Unescaper, end: number, known: Int32Array, out: number): number => {
    const { flags, members } = cursor.rule
    const { lastRawByte } = cursor
    const plus = flags & PLUS ? SPACE : PLUS_SIGN
    let { at } = cursor
    while (at < end) {
      let next = at + 1
      let byte = codes[at]
      if (byte === PERCENT) {
        byte = hexPair(codes[next], codes[next + 1])
        next += 2
        if (byte < 0 || members[byte]) break
      } else if (byte === PLUS_SIGN) byte = plus
      else if (byte > lastRawByte) break

      let character = known[byte]
      if (character === UNKNOWN) {
        if (byte < 0x80 || known.length === 0x100) break
        let trail = codes[next++]
        if (trail === PERCENT) {
          trail = hexPair(codes[next], codes[next + 1])
          next += 2
          if (trail < 0) break
        } else if (trail > lastRawByte) break
        character = known[(byte << 8) | trail]
      }
      const isOneUnit = character >>> 16 === 0 && (character & 0xf800) !== 0xd800
      if (!isOneUnit || (flags & DISPLAY && (isUnsafeRaw(character) || isHidden(character)))) break
      units[out++] = character
      at = next
    }
    cursor.at = at
    return out
  }
}

/** `text` reads bytes in the encoding of this name. */
export function legacyDecoder(name: string, text: LegacyCodec['text']): LegacyCodec['decode'] {
  const known = characterTable(name)
  const readCharacter = characterReader(name, text, known)

  return (source, from, to, rule) => {
    const { flags, members } = rule
    const cursor = new Unescaper(source, rule)
    let result = ''
    let afterShift = false
    let afterBad = false
    for (let block = from; block < to; block += cursor.at) {
      cursor.load(block, to)
      const end = Math.min(cursor.length, BLOCK)
      let out = 0
      while (cursor.at < end) {
        const start = cursor.at
        if (cursor.shift === 0 && !afterBad) out = takeKnown(cursor, end, known, out)
        if (cursor.at > start) {
          afterShift = false
          continue
        }

        const lead = cursor.take()
        let character = lead < 0 ? input.units[cursor.at++] : readCharacter(lead, cursor)
        if (lead < 0) {
          if (character === PERCENT) throw decodingFault(source, block + start, to)
          cursor.shift = 0
          afterShift = false
        } else {
          // Two shifts in a row are an error.
          const shifts = character === SHIFTED
          if (shifts && afterShift) character = BAD
          afterShift = shifts
          if (character === SHIFTED) continue
        }

        afterBad = lead >= 0 && character === BAD
        if (afterBad && flags & STRICT)
          throw new PercentError('INVALID_CHARSET', `The decoded bytes are not ${name}`, {
            offset: block + start,
          })
        if (afterBad) out = flags & REPLACE ? write(0xfffd, out) : copyAsWritten(start, cursor.at, out, flags)
        else if (cursor.at === start + 1) out = writeRaw(character, input.units[cursor.at], out, flags)
        else if (staysEscaped(character, rule)) out = copyAsWritten(start, cursor.at, out, flags)
        else if (character >>> 7 === 0 && members[character] === GUARDED)
          throw decodingFault(source, block + start, to)
        else out = write(character, out)
      }
      result = withOutput(result, out)
    }
    return result
  }
}

function staysEscaped(character: number, { flags, members }: Rule): boolean {
  if (character >>> 7 === 0) return members[character] === MEMBER
  return (flags & DISPLAY) !== 0 && isHidden(pointOf(character))
}

function write(character: number, out: number): number {
  output.units[out++] = character
  if (character >>> 16) output.units[out++] = character >>> 16
  return out
}

/** For a character that came unescaped. `next` is what follows it. */
function writeRaw(character: number, next: number, out: number, flags: number): number {
  const isUnsafe = flags & DISPLAY && isUnsafeRaw(character) && !isLayout(character, next)
  return isUnsafe ? writeEscapedPoint(output.units, out, character) : write(character, out)
}

/** Copies input without decoding it. A raw byte beyond ASCII becomes an escape, so that the result is valid text. */
function copyAsWritten(from: number, to: number, out: number, flags: number): number {
  for (let at = from; at < to; at++) {
    const code = input.units[at]
    if (code >= 0x80 || (flags & DISPLAY && isUnsafeRaw(code))) out = writeEscape(output.units, out, code)
    else output.units[out++] = code
  }
  return out
}

function withOutput(text: string, length: number): string {
  try {
    return text + output.readUnits(0, length)
  } catch (error) {
    throw asTooLarge(error)
  }
}

function pointOf(character: number): number {
  const first = character & 0xffff
  return first >> 10 === 0x36 ? ((first - 0xd7c0) << 10) | ((character >> 16) & 0x3ff) : first
}
