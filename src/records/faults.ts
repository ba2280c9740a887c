// The words for each fault that the kernels report.
import { decodingFault, type ErrorCode, HALF_PAIR } from '../codec/errors.ts'
import { escapeAt } from '../codec/source.ts'
import { CR, LF, OPEN_BRACKET, PERCENT } from '../engine/ascii.ts'
import { Fault, FORM_GROWTH, MAX_FIELDS, MAX_FORM_DEPTH, MAX_JSON_DEPTH } from '../engine/records/codes.ts'
import type { KernelFault } from '../engine/records/kernel.ts'
import { ENCODING, KEEP, REPLACE, type Remedy, remedy, Stop, urlsInsteadOf } from './errors.ts'
import type { Job } from './job.ts'
import { OPTIONS } from './options.ts'

type Words = [code: ErrorCode, reason: string, ...remedies: Remedy[]]

const BINARY = remedy('binary', undefined, 'for raw bytes')
const OTHER_CHARSET = remedy('charset', 'LABEL', 'if it is in another charset')
const FALLBACK = remedy('fallbackCharset', 'LABEL', 'if only some values are')
const BY_NUMBER = 'count the fields from 1, and give the number in place of the name'
const QUOTE_FORMULAS = remedy('quoteFormulas', undefined, 'to make it text')
const ALLOW_FORMULAS = remedy('allowFormulas', undefined, 'to write it as it is')
const RAISE = remedy('maxRecord', 'SIZE', 'to raise it')

/** `input` is the buffered input, of which the first `start` belong to earlier records. */
export function stopFor(fault: KernelFault, job: Job, input: Uint8Array, start: number): Stop {
  const [code, reason, ...remedies] = wordsFor(fault, job, input, start)
  return new Stop(code, reason, fault.offset, remedies)
}

/** The ways past a fault of the codec. `escaped` is the byte of the escape at fault. */
export function remediesFor(code: ErrorCode, escaped: number, decodes: boolean): Remedy[] {
  if (code === 'INVALID_UTF8') return [OTHER_CHARSET, FALLBACK, BINARY, KEEP]
  if (code === 'INVALID_CHARSET')
    return decodes ? [OTHER_CHARSET, KEEP] : [remedy('invalid', 'replace', 'to write it as browsers do')]
  return escaped === LF || escaped === CR
    ? [remedy('null', undefined, 'to end results in NUL'), KEEP]
    : [KEEP]
}

/** `word` holds a bad byte, or the three of a bad escape. */
function wordsForBytes(word: number): Words {
  const bytes = new Uint8Array(Int32Array.of(word).buffer)
  if (bytes[0] !== PERCENT) return ['INVALID_UTF8', 'The text is not UTF-8', ENCODING, BINARY, REPLACE]
  const { code, reason } = decodingFault(bytes, 0)
  return [code, reason, ...remediesFor(code, escapeAt(bytes, 0, bytes.length), true)]
}

/** The faults whose words never vary. */
// biome-ignore format: a table
const FIXED_WORDS: Partial<Record<Fault, Words>> = {
  [Fault.RawNul]: ['LINE_BREAK', 'A NUL would split its result', { ...KEEP, purpose: 'to leave it escaped' }],
  [Fault.LongForm]: ['TOO_LARGE', `The form would be over ${FORM_GROWTH} times the limit on a record`, RAISE],
  [Fault.UnclosedQuote]: ['BAD_RECORD', 'The quote that opens this cell is not closed', { ...KEEP, purpose: 'to take it as text' }],
  [Fault.MergedRows]: ['BAD_RECORD', 'This quoted cell holds a line break and a tab, so it may be several rows',
    remedy('tsv', 'COLUMN', 'if quotes are text in this table', 'csv')],
  [Fault.IsText]: ['BAD_RECORD', 'This is no URL and no form, but other text',
    remedy('urls', undefined, 'to find each URL'), remedy('log', 'FIELD'), remedy('logfmt', 'KEY'), remedy('csv', 'COLUMN'),
    remedy('json', 'PATH'), remedy('form', undefined, 'if it is a form all the same')],
  [Fault.TooManyCells]: ['TOO_MANY_FIELDS', `This record has more than ${MAX_FIELDS} chosen fields`],
  [Fault.NoStatus]: ['UNKNOWN_FIELD', `No status follows the request in this line; ${BY_NUMBER}`],
  [Fault.NotCombined]: ['UNKNOWN_FIELD', `The referer and the agent are known only after a request, a status and a size; ${BY_NUMBER}`],
  [Fault.BrokenDocument]: ['BAD_RECORD', 'The JSON that starts several lines above is malformed or cut short here'],
  [Fault.JsonTooDeep]: ['TOO_DEEP', `The JSON nests more than ${MAX_JSON_DEPTH} deep`],
  [Fault.HalfPair]: ['LONE_SURROGATE', HALF_PAIR, REPLACE],
  [Fault.NotObject]: ['BAD_RECORD', 'Only an object can be written as a form'],
  [Fault.NotFlat]: ['BAD_RECORD', 'A flat form cannot hold this value', remedy('nested', undefined, 'for names such as a[b]')],
  [Fault.FormTooDeep]: ['TOO_DEEP', `A value nests more than ${MAX_FORM_DEPTH} deep`],
  [Fault.UnsafeKey]: ['UNSAFE_NAME', 'A key that is empty or has a bracket could not be read back; rename it'],
}

function wordsFor({ code, offset, detail }: KernelFault, job: Job, input: Uint8Array, start: number): Words {
  const limit = `is longer than the limit of ${job.maxRecord} bytes`
  const converts = OPTIONS.keep.commands.includes(job.command)
  const keep = converts ? [KEEP] : []
  const cell = `${converts ? 'Decoded' : 'Changed'}, this cell`
  const passOver =
    job.fields.length > 0 && !job.lenient ? [{ ...KEEP, purpose: 'to pass over such lines' }] : []
  switch (code) {
    case Fault.Undecodable:
      return wordsForBytes(detail)
    case Fault.SplitsField:
      return ['LINE_BREAK', 'The result would split its field or line, and cannot be quoted here', ...keep]
    case Fault.LongRecord:
      return ['TOO_LARGE', `This record ${limit}`, RAISE]
    case Fault.LongValue:
      return ['TOO_LARGE', `A value that cannot be converted in parts ${limit}`, RAISE]
    case Fault.LongString:
      return ['TOO_LARGE', `This value ${limit}`, RAISE]
    case Fault.Formula:
      return ['UNSAFE_VALUE', `${cell} would be a spreadsheet formula`, QUOTE_FORMULAS, ALLOW_FORMULAS]
    case Fault.MakesNull:
      return ['UNSAFE_VALUE', `${cell} would be \\N, which stands for a null`, ...keep]
    case Fault.NotJson: {
      if (input[offset] === 0) return ['BAD_RECORD', 'This is not JSON, and may be UTF-16', ENCODING]
      const doubt = input.subarray(start, offset).includes(LF) ? ', or the value above is cut short' : ''
      return ['BAD_RECORD', `This is not JSON${doubt}`, ...passOver, urlsInsteadOf('json')]
    }
    case Fault.JsonCutShort:
      return ['BAD_RECORD', 'The JSON is cut short', ...passOver]
    case Fault.JsonEscape:
      return ['BAD_RECORD', 'This is not an escape of JSON', ...keep]
    case Fault.EndsOnContainer: {
      const path = job.fields[detail]
      const isList = input[offset] === OPEN_BRACKET
      const end = isList
        ? `a list; for its items, give '${path}.*'`
        : 'an object; add a dot and one of its keys'
      return ['UNKNOWN_FIELD', `The path ${JSON.stringify(path)} ends on ${end}`]
    }
    default:
      return FIXED_WORDS[code] as Words
  }
}
