// One value through the codec, as often as the job asks, with its faults explained.
import { Buffer, isUtf8 } from 'node:buffer'
import { convertBytes, convertInto } from '../codec/bytes.ts'
import { asTooLarge, PercentError } from '../codec/errors.ts'
import { Signature } from '../codec/options/signature.ts'
import { escapeAt } from '../codec/source.ts'
import { PERCENT } from '../engine/ascii.ts'
import { ByteList } from '../engine/byte-list.ts'
import { convertWindow } from '../engine/convert.ts'
import { KEEP_HIGH, KEEP_SET, KEEP_STRAYS, LITERAL, STRICT, UTF8, WINDOW } from '../engine/flags.ts'
import { CHECKS_INPUT, ENCODES, type Writing } from '../engine/records.ts'
import { MEMBER, Rule } from '../engine/rule.ts'
import { asBuffer } from './buffer.ts'
import { ENCODING, KEEP, moved, remedy, Stop } from './errors.ts'
import type { Job } from './job.ts'

export const CONTROLS = String.fromCharCode(...Array(0x20).keys())

const encoding = new Signature('encode', [])
const decoding = new Signature('decode', [])
const decodingAgain = new Signature('decode', [], KEEP_STRAYS)

const BINARY = remedy('binary', undefined, 'for raw bytes')
const OTHER_CHARSET = remedy('charset', 'LABEL', 'if it is in another charset')

export class Converter {
  /** One for each pass. */
  readonly rules: Rule[]
  private readonly decodes: boolean
  private readonly binary: boolean
  /** A pass reads the one before it, so they take turns. */
  private readonly results = [new ByteList(), new ByteList()]

  /** A decoded value must not gain any of `separators`. With `lines`, a source holds a value on each line. */
  constructor(
    private readonly job: Job,
    private readonly separators = '',
    lines = false,
  ) {
    const { command, options } = job
    const { times = 1 } = options
    const isForm = command === 'parse' || command === 'stringify'
    this.decodes = command !== 'encode' && command !== 'stringify'
    this.binary = options.binary ?? Boolean(options.whole)
    const own = { lines, binary: this.decodes ? this.binary : undefined }
    const given = Object.assign(Object.create(null), options, own, isForm && { set: 'form' })
    const last = this.decodes
      ? (times > 1 ? decodingAgain : decoding).compile(given, separators)
      : encoding.compile(given)

    // What only the last pass may judge stays escaped until then.
    const kept = separators + (lines ? '\r\n' : '') + (options.display ? `${CONTROLS}"\\\x7f` : '')
    const early = (strict: number) => new Rule(true, KEEP_SET | KEEP_HIGH | strict, kept)
    this.rules = [
      ...Array.from({ length: times - 1 }, (_, pass) => early(pass ? 0 : last.flags & STRICT)),
      last,
    ]
  }

  /** The kernels' part of the work, unless they cannot do it. */
  writing(action: number, special: string, terminator = 0): Writing | undefined {
    const { rules, decodes, binary, job } = this
    if (job.charset) return undefined
    const traits = decodes ? 0 : ENCODES | (binary || job.lenient ? 0 : CHECKS_INPUT)
    const mayAppear = (character: string) =>
      decodes || /[%+\w]/.test(character) || rules[0].members[character.charCodeAt(0)]
    const param = Buffer.from(job.options.param ?? '')
    return { action, traits, rules, special: [...special].filter(mayAppear).join(''), terminator, param }
  }

  /** The result is valid until the next call. */
  convert(source: Buffer): Buffer {
    const { charset } = this.job
    return this.pass(charset || !(this.decodes || this.binary) ? this.asUtf8(source) : source, 0)
  }

  private pass(source: Buffer, index: number): Buffer {
    const rule = this.rules[index]
    const isLast = index === this.rules.length - 1
    let result: Buffer
    try {
      result =
        isLast && this.job.charset
          ? this.inCharset(source, rule)
          : this.inUtf8(source, rule, this.results[index & 1])
    } catch (error) {
      throw this.explain(error, source)
    }
    if (isLast) return result
    // A later pass may overwrite `source`, which placing its fault needs.
    const original = index > 0 ? Buffer.from(source) : source
    try {
      return this.pass(result, index + 1)
    } catch (error) {
      throw moved(error, (offset) => offsetBefore(original, offset, rule))
    }
  }

  private inUtf8(source: Buffer, rule: Rule, results: ByteList): Buffer {
    const target = results.reserve(source.length * rule.growth)
    const quick = source.length <= WINDOW ? convertWindow(source, target, 0, rule) : undefined
    const written = typeof quick === 'number' ? quick : convertInto(source, target, rule, false).written
    return Buffer.from(target.buffer, 0, written)
  }

  private inCharset(source: Buffer, rule: Rule): Buffer {
    const text = source.toString()
    const charset = this.job.charset as NonNullable<Job['charset']>
    try {
      return Buffer.from(
        this.decodes ? charset.decode(text, 0, text.length, rule) : charset.encode(text, rule),
      )
    } catch (error) {
      if (!(error instanceof PercentError)) throw error
      throw new PercentError(error.code, error.reason, {
        offset: Buffer.byteLength(text.slice(0, error.offset)),
      })
    }
  }

  /** Applies the `invalid` policy to raw bytes that are not UTF-8. */
  private asUtf8(source: Buffer): Buffer {
    const { charset, options } = this.job
    const keeps = options.invalid === 'keep' || options.display
    if ((keeps && !charset) || isUtf8(source)) return source
    if (options.invalid === 'replace') return Buffer.from(source.toString())
    try {
      return asBuffer(
        convertBytes(source, new Rule(true, UTF8 | LITERAL | (keeps && this.decodes ? 0 : STRICT), '')),
      )
    } catch (error) {
      throw this.explain(error, source)
    }
  }

  private explain(error: unknown, source: Buffer): unknown {
    const cause = asTooLarge(error)
    if (!(cause instanceof PercentError)) return cause
    const { code, reason, offset } = cause
    const stop = (why: string, ...remedies: Stop['remedies']) => new Stop(code, why, offset, remedies)
    if (code === 'INVALID_UTF8' && source[offset] !== PERCENT) {
      return stop('The text is not UTF-8', ENCODING, BINARY, remedy('invalid', 'replace', 'for U+FFFD'))
    }
    if (code === 'INVALID_UTF8') return stop(reason, OTHER_CHARSET, BINARY, KEEP)
    if (code === 'INVALID_CHARSET') {
      return this.decodes
        ? stop(reason, OTHER_CHARSET, KEEP)
        : stop(reason, remedy('invalid', 'replace', 'to write it as browsers do'))
    }
    if (code !== 'LINE_BREAK') return code === 'STRAY_PERCENT' ? stop(reason, KEEP) : stop(reason)
    if (this.separators === '\0') return splitByNul(offset)
    const isTab = escapeAt(source, offset, source.length) === 0x09
    return isTab
      ? stop('An escaped tab would split its field', KEEP)
      : stop(reason, remedy('null', undefined, 'to end results in NUL'), KEEP)
  }
}

export function splitByNul(offset: number): Stop {
  return new Stop('LINE_BREAK', 'A NUL would split its result', offset, [
    remedy('invalid', 'keep', 'to leave it escaped'),
  ])
}

/** The place in an early pass's source of a place in its result. */
function offsetBefore(source: Buffer, offset: number, { members }: Rule): number {
  let at = 0
  for (; offset > 0; offset--) {
    const byte = escapeAt(source, at, source.length)
    at += byte >= 0 && members[byte] !== MEMBER ? 3 : 1
  }
  return at
}
