// The words for each fault that the kernels report.
import { type ErrorCode, HALF_PAIR } from '../codec/errors.ts'
import { CR, LF, TAB } from '../engine/ascii.ts'
import * as codes from '../engine/records/codes.ts'
import type { KernelFault } from '../engine/records/kernel.ts'
import { ENCODING, KEEP, REPLACE, type Remedy, remedy, Stop } from './errors.ts'
import type { Job } from './job.ts'

type Words = [code: ErrorCode, reason: string, ...remedies: Remedy[]]

const BINARY = remedy('binary', undefined, 'for raw bytes')
export const OTHER_CHARSET = remedy('charset', 'LABEL', 'if it is in another charset')
const FALLBACK = remedy('fallbackCharset', 'LABEL', 'if only some values are')
const BY_NUMBER = 'count the fields from 1, and give the number in place of the name'
const RAISE = remedy('maxRecord', 'SIZE', 'to raise it')

/** `input` is the buffered input, of which the first `start` belong to earlier records. */
export function stopFor(fault: KernelFault, job: Job, input: Uint8Array, start: number): Stop {
  const [code, reason, ...remedies] = wordsFor(fault, job, input, start)
  return new Stop(code, reason, fault.offset, remedies)
}

/** The message for a decoded value that would contain this byte, which separates values. */
export function splitWords(byte: number): Words {
  if (byte === 0)
    return ['LINE_BREAK', 'A NUL would split its result', { ...KEEP, purpose: 'to leave it escaped' }]
  if (byte !== LF && byte !== CR)
    return ['LINE_BREAK', `An escaped ${byte === TAB ? 'tab' : 'separator'} would split its field`, KEEP]
  const endInNul = remedy('null', undefined, 'to end results in NUL')
  return ['LINE_BREAK', 'An escaped line break would split its line', endInNul, KEEP]
}

function wordsFor({ code, offset, which }: KernelFault, job: Job, input: Uint8Array, start: number): Words {
  const tooLong = (what: string): Words => [
    'TOO_LARGE',
    `${what} is longer than the limit of ${job.maxRecord} bytes`,
    RAISE,
  ]
  const field = job.fields[which]
  const passOver =
    job.fields.length > 0 && !job.lenient ? [remedy('invalid', 'keep', 'to pass over such lines')] : []
  switch (code) {
    case codes.FAULT_STRAY_PERCENT:
      return ['STRAY_PERCENT', 'A "%" is not followed by two hex digits', KEEP]
    case codes.FAULT_ESCAPES_NOT_UTF8:
      return ['INVALID_UTF8', 'The decoded bytes are not UTF-8', OTHER_CHARSET, FALLBACK, BINARY, KEEP]
    case codes.FAULT_TEXT_NOT_UTF8:
      return ['INVALID_UTF8', 'The text is not UTF-8', ENCODING, BINARY, REPLACE]
    case codes.FAULT_SPLITS_LINE:
      return splitWords(LF)
    case codes.FAULT_SPLITS_AT_NUL:
      return splitWords(0)
    case codes.FAULT_SPLITS_FIELD:
      return splitWords((job.options.separator ?? '\t').charCodeAt(0))
    case codes.FAULT_LONG_RECORD:
      return tooLong('This record')
    case codes.FAULT_LONG_VALUE:
      return tooLong('A value that cannot be converted in parts')
    case codes.FAULT_LONG_STRING:
      return tooLong('This value')
    case codes.FAULT_LONG_FORM:
      return ['TOO_LARGE', `The form would be over ${codes.FORM_GROWTH} times the limit on a record`, RAISE]
    case codes.FAULT_UNCLOSED_QUOTE:
      return [
        'BAD_RECORD',
        'The quote that opens this cell is not closed',
        { ...KEEP, purpose: 'to take it as text' },
      ]
    case codes.FAULT_MERGED_ROWS:
      return [
        'BAD_RECORD',
        'This quoted cell holds a line break and a tab, so it may be several rows',
        remedy('tsv', 'COLUMN', 'if quotes are text in this table', 'csv'),
      ]
    case codes.FAULT_FORMULA:
      return [
        'UNSAFE_VALUE',
        'Decoded, this cell would be a spreadsheet formula',
        remedy('quoteFormulas', undefined, 'to make it text'),
        remedy('allowFormulas', undefined, 'to write it as it is'),
      ]
    case codes.FAULT_MAKES_NULL:
      return ['UNSAFE_VALUE', 'Decoded, this cell would be \\N, which stands for a null', KEEP]
    case codes.FAULT_NO_STATUS:
      return ['UNKNOWN_FIELD', `No status follows the request in this line; ${BY_NUMBER}`]
    case codes.FAULT_NOT_COMBINED:
      return [
        'UNKNOWN_FIELD',
        `The referer and the agent are known only after a request, a status and a size; ${BY_NUMBER}`,
      ]
    case codes.FAULT_NOT_JSON: {
      if (input[offset] === 0) return ['BAD_RECORD', 'This is not JSON, and may be UTF-16', ENCODING]
      const startsAbove = input.subarray(start, offset).includes(LF)
      return [
        'BAD_RECORD',
        `This is not JSON${startsAbove ? ', or the value above is cut short' : ''}`,
        ...passOver,
      ]
    }
    case codes.FAULT_JSON_CUT_SHORT:
      return ['BAD_RECORD', 'The JSON is cut short', ...passOver]
    case codes.FAULT_BROKEN_DOCUMENT:
      return ['BAD_RECORD', 'The JSON that starts several lines above is malformed or cut short here']
    case codes.FAULT_JSON_TOO_DEEP:
      return ['TOO_DEEP', `The JSON nests more than ${codes.MAX_JSON_DEPTH} deep`]
    case codes.FAULT_JSON_ESCAPE:
      return [
        'BAD_RECORD',
        'This is not an escape of JSON',
        ...(job.accepted.includes('whole') ? [KEEP] : []),
      ]
    case codes.FAULT_HALF_PAIR:
      return ['LONE_SURROGATE', HALF_PAIR, REPLACE]
    case codes.FAULT_ENDS_ON_LIST:
      return [
        'UNKNOWN_FIELD',
        `The path ${JSON.stringify(field)} ends on a list; for its items, give '${field}.*'`,
      ]
    case codes.FAULT_ENDS_ON_OBJECT:
      return [
        'UNKNOWN_FIELD',
        `The path ${JSON.stringify(field)} ends on an object; add a dot and one of its keys`,
      ]
    case codes.FAULT_NOT_OBJECT:
      return ['BAD_RECORD', 'Only an object can be written as a form']
    case codes.FAULT_NOT_FLAT:
      return [
        'BAD_RECORD',
        'A flat form cannot hold this value',
        remedy('nested', undefined, 'for names such as a[b]'),
      ]
    case codes.FAULT_FORM_TOO_DEEP:
      return ['TOO_DEEP', `A value nests more than ${codes.MAX_FORM_DEPTH} deep`]
    case codes.FAULT_UNSAFE_KEY:
      return ['UNSAFE_NAME', 'A key that is empty or has a bracket could not be read back; rename it']
    default:
      throw new Error(`The kernels report an unknown fault, ${code}`)
  }
}
