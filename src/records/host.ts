// What the kernels leave to the runtime: legacy charsets, the tree of `parseForm`, and a log's directives.
import { Buffer } from 'node:buffer'
import { PercentError } from '../codec/errors.ts'
import type { LegacyCodec } from '../codec/legacy/option.ts'
import { escapeAt } from '../codec/source.ts'
import type { Host } from '../engine/records/kernel.ts'
import type { Choice } from '../engine/records/program.ts'
import type { Rule } from '../engine/rule.ts'
import { collectNested } from '../form/nested/tree.ts'
import { fieldOffset } from '../form/read.ts'
import { formSettings } from '../form/settings.ts'
import { KEEP, remedy, Stop } from './errors.ts'
import { OTHER_CHARSET, splitWords } from './faults.ts'
import type { Job } from './job.ts'
import { spell } from './options.ts'
import type { Plan } from './plan.ts'

/** V8 hashes a longer name by its length alone, so a form must not have very many of them. */
const LONGEST_NAME = 16_383
const MOST_LONG_NAMES = 1000
/** Directives are cached, since concatenated logs repeat the same few many times. */
const MOST_DIRECTIVES = 64
const LONGEST_DIRECTIVE = 4096

export class RecordHost implements Host {
  /** The last fault. The kernels work out its position in the input. */
  stop: Stop | undefined
  /** The choice that is in force. */
  choice: Choice
  private readonly directives = new Map<string, Choice>()
  private settings: ReturnType<typeof formSettings> | undefined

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
      const [, cause, ...remedies] =
        code === 'LINE_BREAK' ? splitWords(escapeAt(text, offset, text.length)) : [code, reason]
      if (code === 'STRAY_PERCENT') remedies.push(KEEP)
      if (code === 'INVALID_CHARSET' && rule.decodes) remedies.push(OTHER_CHARSET, KEEP)
      else if (code === 'INVALID_CHARSET')
        remedies.push(remedy('invalid', 'replace', 'to write it as browsers do'))
      return this.fail(new Stop(code, cause, Buffer.byteLength(text.slice(0, offset)), remedies))
    }
  }

  nestPairs(json: string, form: () => Uint8Array): string | number {
    const fields: string[] = JSON.parse(json)
    const isLongName = (text: string, i: number) => i % 2 === 0 && text.length > LONGEST_NAME
    if (json.length > LONGEST_NAME * MOST_LONG_NAMES && fields.some(isLongName))
      return this.fail(new Stop('NAME_TOO_LONG', `A name is longer than ${LONGEST_NAME} bytes`, 0))
    this.settings ??= formSettings({ maxFields: Number.POSITIVE_INFINITY })
    try {
      return JSON.stringify(collectNested(fields, this.settings))
    } catch (error) {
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
