import { INPUT, OUTPUT, WINDOW } from '../../assembly/layout.ts'
import { liveEngine } from '../engine/index.ts'
import type { Rule } from '../engine/rule.ts'
import { checkBoolean, plainBytes } from './arguments.ts'
import { Collector } from './collector.ts'
import { nextCut, tailStart } from './cuts.ts'
import { decodingFault } from './errors.ts'
import type {
  DecodeBytesOptions,
  DecodeIntoOptions,
  EncodeBytesOptions,
  EncodeIntoOptions,
} from './options.ts'
import { Signature } from './rules.ts'

/** How many bytes an `Into` call took from its source and put in its target. */
export interface IntoResult {
  read: number
  written: number
}

export const encodingBytes = /* @__PURE__ */ new Signature('encode', ['lines'])
export const decodingBytes = /* @__PURE__ */ new Signature('decode', ['lines'])
const encodingInto = /* @__PURE__ */ new Signature('encode', ['lines', 'stream'])
const decodingInto = /* @__PURE__ */ new Signature('decode', ['lines', 'stream'])

/** Percent-encodes any bytes into a new array. */
export function encodeBytes(source: Uint8Array, options?: EncodeBytesOptions): Uint8Array<ArrayBuffer> {
  return convert(source, encodingBytes.rule(options))
}

/**
 * Decodes escapes into a new array. The result is any bytes: it is not checked as UTF-8.
 *
 * @throws {PercentError} `STRAY_PERCENT`, `LINE_BREAK`
 */
export function decodeBytes(source: Uint8Array, options?: DecodeBytesOptions): Uint8Array<ArrayBuffer> {
  return convert(source, decodingBytes.rule(options))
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
 * Decodes into the caller's array, as `encodeInto` encodes. The source's length is always enough
 * room, and the target may be the source itself; `display` needs three times that, elsewhere.
 *
 * @throws {PercentError} `STRAY_PERCENT`, `LINE_BREAK`
 */
export function decodeInto(source: Uint8Array, target: Uint8Array, options?: DecodeIntoOptions): IntoResult {
  const given = decodingInto.check(options)
  return convertInto(source, target, decodingInto.compile(given), checkBoolean(given?.stream, 'stream'))
}

function convert(input: Uint8Array, rule: Rule): Uint8Array<ArrayBuffer> {
  const source = plainBytes(input, 'The source')
  const collector = new Collector(rule)
  collector.add(source, 0, source.length)
  return collector.take()
}

export function convertInto(input: Uint8Array, output: Uint8Array, rule: Rule, stream: boolean): IntoResult {
  let source = plainBytes(input, 'The source')
  const target = plainBytes(output, 'The target')
  const end = stream ? tailStart(source, 0, rule) : source.length
  if (wouldOvertake(source, target, rule)) {
    if (source.buffer === target.buffer) {
      throw new TypeError('The target overlaps the source, and could overwrite bytes before they are read')
    }
    // Two SharedArrayBuffers may be one memory, and nothing tells. No more than this can be read.
    if (isShared(source) && isShared(target)) source = source.slice(0, target.length * 3 + 32)
  }
  const { kernels, memory } = liveEngine()
  let read = 0
  let written = 0
  while (read < end) {
    // As the target fills, windows shrink to what is sure to fit, and at last to one sequence.
    const room = target.length - written
    const to = nextCut(source, read, end, Math.min(WINDOW, Math.floor(room / rule.growth)), rule)
    memory.bytes.set(source.subarray(read, to), INPUT)
    const result = rule.decodes
      ? kernels.decode(INPUT, INPUT + to - read, OUTPUT, rule)
      : kernels.encode(INPUT, INPUT + to - read, OUTPUT, rule)
    if (result < 0) throw decodingFault(source, read + ~result)
    if (result - OUTPUT > room) break
    target.set(memory.bytes.subarray(OUTPUT, result), written)
    read = to
    written += result - OUTPUT
  }
  return { read, written }
}

function isShared(bytes: Uint8Array): boolean {
  return bytes.buffer[Symbol.toStringTag] === 'SharedArrayBuffer'
}

/** Were both in one memory: writing in place is safe only while it stays behind the reading. */
function wouldOvertake(source: Uint8Array, target: Uint8Array, rule: Rule): boolean {
  if (source.length === 0 || target.length === 0) return false
  const ahead = target.byteOffset - source.byteOffset
  return ahead < source.length && -ahead < target.length && (ahead > 0 || rule.growth > 1)
}
