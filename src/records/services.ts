// What the kernels leave to JavaScript.
import { Buffer } from 'node:buffer'
import { HALF_PAIR, PercentError } from '../codec/errors.ts'
import type { LegacyCodec } from '../codec/legacy/option.ts'
import { checkString } from '../codec/options/arguments.ts'
import { escapeAt } from '../codec/source.ts'
import type { Services } from '../engine/records/callbacks.ts'
import type { Choice } from '../engine/records/program.ts'
import type { Rule } from '../engine/rule.ts'
import { fieldOffset } from '../form/read.ts'
import { REPLACE, remedy, Stop } from './errors.ts'
import { remediesFor } from './faults.ts'
import type { Job } from './job.ts'
import { spell } from './options.ts'
import type { Plan } from './plan.ts'
import { Templates } from './templates.ts'

/** No double is written with more significant digits. */
const MOST_DIGITS = 17
/** Directives are cached, since concatenated logs repeat the same few many times. */
const MOST_DIRECTIVES = 64
const LONGEST_DIRECTIVE = 4096

export class RecordServices implements Services {
  /** The last fault. The kernels work out its position in the input. */
  stop: Stop | undefined
  /** The choice that is in force. */
  choice: Choice
  private readonly directives = new Map<string, Choice>()
  private readonly templates = new Templates()

  constructor(
    private readonly job: Job,
    private readonly plan: Plan,
  ) {
    this.choice = plan.complete(plan.reader.choice)
  }

  convertInCharset(text: string, rule: Rule): string | number {
    const charset = this.plan.charset as LegacyCodec
    try {
      return rule.decodes ? charset.decode(text, 0, text.length, rule) : charset.encode(text, rule)
    } catch (error) {
      if (!(error instanceof PercentError)) throw error
      const { code, reason, offset } = error
      const remedies = remediesFor(code, escapeAt(text, offset, text.length), rule.decodes)
      return this.fail(new Stop(code, reason, Buffer.byteLength(text.slice(0, offset)), remedies))
    }
  }

  changeText(bytes: Buffer, from: number, to: number): string | number | undefined {
    const { change, options } = this.job
    let text = bytes.toString('utf8', from, to)
    if (text.includes('\ufffd')) text = withHalfPairs(bytes.toString('latin1', from, to))
    try {
      const result = change?.(text)
      checkString(result, 'Its result')
      if (result === text) return undefined
      if (options.invalid === 'replace' || result.isWellFormed()) return result
      return this.fail(new Stop('LONE_SURROGATE', HALF_PAIR, 0, [REPLACE]))
    } catch (cause) {
      const [code, message] =
        cause instanceof PercentError ? [cause.code, cause.reason] : [undefined, (cause as Error)?.message]
      const reason = `The function has failed on this value: ${message}`
      return this.fail(Object.assign(new Stop(code ?? 'CHANGE_FAILED', reason, 0), { cause }))
    }
  }

  fitsDouble(digits: string): boolean {
    // Counting digits is quicker than writing a double. The extra character allows for a point.
    if (digits.length > MOST_DIGITS + 1 && significant(digits).length > MOST_DIGITS) return false
    const number = Number(digits)
    const shortest = `${number}`
    return shortest === digits || (Number.isFinite(number) && significant(shortest) === significant(digits))
  }

  nestNames(json: string, form: () => Uint8Array): string | number {
    try {
      return this.templates.of(json)
    } catch (error) {
      if (error instanceof Stop) return this.fail(error)
      if (!(error instanceof PercentError)) throw error
      const reason = `${error.reason.replace(/ \(\w+\)$/, '')}; leave out ${spell(this.job.dialect, 'nested')}`
      const useParam = remedy('param', 'NAME', "for one name's values", 'nested')
      return this.fail(new Stop(error.code, reason, fieldOffset(form(), error.offset), [useParam]))
    }
  }

  readDirective(comment: string): Choice | undefined | number {
    const { directives, plan } = this
    let choice = directives.get(comment)
    try {
      const read = choice ? undefined : plan.reader.readDirective?.(comment)
      if (read) choice = plan.complete(read)
      if (directives.size === MOST_DIRECTIVES) directives.clear()
      if (choice && comment.length <= LONGEST_DIRECTIVE) directives.set(comment, choice)
    } catch (error) {
      if (!(error instanceof Stop)) throw error
      return this.fail(error)
    }
    if (!choice || choice === this.choice) return undefined
    this.choice = choice
    return choice
  }

  private fail(stop: Stop): number {
    this.stop = stop
    return stop.offset
  }
}

/** A number's digits from the first to the last that is not zero. */
function significant(number: string): string {
  return /^[-0.]*([\d.]*[1-9])?/.exec(number)?.[1]?.replace('.', '') ?? ''
}

/** Reads WTF-8, which is given as a character for each byte. */
function withHalfPairs(bytes: string): string {
  const unit = (half: string) => 0xd000 | ((half.charCodeAt(1) & 0x3f) << 6) | (half.charCodeAt(2) & 0x3f)
  return bytes
    .split(/(\xed[\xa0-\xbf].)/)
    .map((part, i) => (i % 2 ? String.fromCharCode(unit(part)) : Buffer.from(part, 'latin1').toString()))
    .join('')
}
