// The codec's rules for a job.
import { Signature } from '../codec/options/signature.ts'
import { KEEP_HIGH, KEEP_SET, KEEP_STRAYS, LITERAL, REPLACE, STRICT, UTF8 } from '../engine/flags.ts'
import { RuleId } from '../engine/records/codes.ts'
import { JSON_SPECIALS } from '../engine/records/program.ts'
import { Rule } from '../engine/rule.ts'
import type { Job } from './job.ts'
import type { JobOptions } from './options.ts'

const encoding = new Signature('encode', [])
const decoding = new Signature('decode', [])
const decodingAgain = new Signature('decode', [], KEEP_STRAYS)

/** Whether values may be any bytes, and not only UTF-8. */
export const isBinary = ({ options }: Job): boolean => options.binary ?? Boolean(options.whole)

/**
 * A decoded value must not gain any of `separators`. With `lines`, a value is many lines.
 *
 * @throws {TypeError} for a wrong option of the codec
 */
export function rulesFor(job: Job, separators: string, lines: boolean): Rule[] {
  const { options, encodes } = job
  const { invalid, display } = options
  function compile(changes: JobOptions, guarded: string, signature: Signature): Rule {
    const given = Object.assign(Object.create(null), options, { lines, binary: undefined }, changes)
    if (encodes) return encoding.compile(given)
    given.binary = isBinary(job)
    return signature.compile(given, guarded)
  }

  const rules: Rule[] = []
  for (const [first, signature] of [
    [0, decoding],
    [RuleId.LastPass, decodingAgain],
  ] as const) {
    rules[first + RuleId.Value] = compile({}, separators, signature)
    rules[first + RuleId.NoPlus] = compile({ plus: false }, separators, signature)
    rules[first + RuleId.Path] = compile({ plus: false, keep: '/' }, '', signature)
    rules[first + RuleId.Name] = compile({ invalid: invalid === 'replace' ? invalid : 'keep' }, '', signature)
  }
  // Earlier passes leave these escaped, so that the last pass can apply its policy to them.
  const kept = separators + (display ? `${JSON_SPECIALS}\x7f` : '')
  rules[RuleId.FirstPass] = new Rule(true, KEEP_SET | KEEP_HIGH | (rules[RuleId.Value].flags & STRICT), kept)
  rules[RuleId.MiddlePass] = new Rule(true, KEEP_SET | KEEP_HIGH, kept)
  const keepsBytes = invalid === 'keep' && !encodes
  rules[RuleId.Text] = new Rule(
    true,
    UTF8 | LITERAL | (invalid === 'replace' ? REPLACE : keepsBytes ? 0 : STRICT),
    '',
  )
  rules[RuleId.Probe] = new Rule(true, UTF8 | STRICT | KEEP_STRAYS, '')
  return rules
}
