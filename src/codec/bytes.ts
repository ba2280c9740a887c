import { convertToView, convertWindow } from '../engine/convert.ts'
import { Fault } from '../engine/fault.ts'
import { WINDOW } from '../engine/flags.ts'
import { type ByteGatherer, gatherBytes } from '../engine/gather-bytes.ts'
import type { Rule } from '../engine/rule.ts'
import { nextCut, tailStart } from './cuts.ts'
import { decodingFault } from './errors.ts'
import { byteLength, checkBoolean, plainBytes } from './options/arguments.ts'
import { Signature } from './options/signature.ts'
import type {
  DecodeBytesOptions,
  DecodeIntoOptions,
  EncodeBytesOptions,
  EncodeIntoOptions,
} from './options/types.ts'

/** How many bytes an `Into` call took from its source and put in its target. */
export interface IntoResult {
  read: number
  written: number
}

export const encodingBytes = /* @__PURE__ */ new Signature('encode', ['lines'])
export const decodingBytes = /* @__PURE__ */ new Signature('decode', ['lines', 'binary'])
const encodingInto = /* @__PURE__ */ new Signature('encode', ['lines', 'stream'])
const decodingInto = /* @__PURE__ */ new Signature('decode', ['lines', 'binary', 'stream'])

/** Percent-encodes any bytes into a new array. */
export function encodeBytes(source: Uint8Array, options?: EncodeBytesOptions): Uint8Array<ArrayBuffer> {
  return convertBytes(source, encodingBytes.rule(options))
}

/**
 * Decodes escapes into a new array. The result is any bytes, unless `binary` is false.
 *
 * @throws {PercentError} `STRAY_PERCENT`, `LINE_BREAK`, `INVALID_UTF8`
 */
export function decodeBytes(source: Uint8Array, options?: DecodeBytesOptions): Uint8Array<ArrayBuffer> {
  return convertBytes(source, decodingBytes.rule(options))
}

/**
 * Encodes into the caller's array. A full target stops it between whole escapes, and nothing past
 * `written` is touched. Three times the source's length is always enough room.
 */
export function encodeInto(source: Uint8Array, target: Uint8Array, options?: EncodeIntoOptions): IntoResult {
  const given = encodingInto.check(options)
  return convertInto(source, target, encodingInto.compile(given), checkBoolean(given?.stream, 'stream'))
}

/**
 * Decodes into the caller's array, as `encodeInto` encodes. A target as long as the source is always enough, and
 * may be the source itself. With `display` or `binary: false`, it must be separate, and up to three times as long.
 *
 * @throws {PercentError} `STRAY_PERCENT`, `LINE_BREAK`, `INVALID_UTF8`
 */
export function decodeInto(source: Uint8Array, target: Uint8Array, options?: DecodeIntoOptions): IntoResult {
  const given = decodingInto.check(options)
  return convertInto(source, target, decodingInto.compile(given), checkBoolean(given?.stream, 'stream'))
}

export function convertBytes(input: Uint8Array, rule: Rule): Uint8Array<ArrayBuffer> {
  const length = byteLength(input, 'The source')
  // Most input fits one window and has no fault, so the result can be copied out directly.
  const result = length <= WINDOW ? convertToView(input, length, rule) : undefined
  if (result !== undefined && !(result instanceof Fault)) return result.slice()
  const source = plainBytes(input, 'The source')
  return gatherBytes(rule, (gatherer) => addValue(gatherer, source, 0, source.length))
}

/** Converts one complete value. When it throws, all that came before the fault has been gathered. */
export function addValue(gatherer: ByteGatherer, source: Uint8Array, start: number, end: number): void {
  for (let from = start, to: number; from < end; from = to) {
    to = nextCut(source, from, end, WINDOW, gatherer.rule)
    gatherer.load(source.subarray(from, to))
    const fault = gatherer.add(0, to - from)
    if (fault) {
      gatherer.add(0, fault.offset)
      throw decodingFault(source, from + fault.offset, end)
    }
  }
}

function convertInto(input: Uint8Array, output: Uint8Array, rule: Rule, stream: boolean): IntoResult {
  let source = plainBytes(input, 'The source')
  const target = plainBytes(output, 'The target')
  const end = stream ? tailStart(source, 0, rule) : source.length
  if (wouldOvertake(source, target, rule)) {
    if (source.buffer === target.buffer) {
      throw new TypeError('The target overlaps the source, and could overwrite bytes before they are read')
    }
    // Two SharedArrayBuffers may secretly be the same memory, so work from a copy of as much as could fit the target.
    if (isShared(source) && isShared(target)) source = source.slice(0, target.length * 3 + 32)
  }
  let read = 0
  let written = 0
  while (read < end) {
    // As the target fills, windows shrink to what is sure to fit, and finally to one escape or character.
    const room = target.length - written
    const to = nextCut(source, read, end, Math.min(WINDOW, Math.floor(room / rule.growth)), rule)
    const window = to - read === source.length ? source : source.subarray(read, to)
    const length = convertWindow(window, target, written, rule)
    if (typeof length !== 'number') throw decodingFault(source, read + length.offset)
    if (length > room) break
    read = to
    written += length
  }
  return { read, written }
}

const isShared = (bytes: Uint8Array) => bytes.buffer[Symbol.toStringTag] === 'SharedArrayBuffer'

/** Whether output could overwrite input that is still unread, if both arrays had the same buffer. */
function wouldOvertake(source: Uint8Array, target: Uint8Array, rule: Rule): boolean {
  if (source.length === 0 || target.length === 0) return false
  const ahead = target.byteOffset - source.byteOffset
  return ahead < source.length && -ahead < target.length && (ahead > 0 || rule.growth > 1)
}
