// Lines of JSON to forms. No value is ever built, so a number keeps its digits and the names keep their order.
import { Buffer } from 'node:buffer'
import { AMPERSAND, EQUALS, LF } from '../engine/ascii.ts'
import { Converter } from './converter.ts'
import { moved, remedy, Stop } from './errors.ts'
import type { Job } from './job.ts'
import { locateInString, notJson, stringValue } from './json/strings.ts'
import { walkJson } from './json/walk.ts'
import type { Action } from './records.ts'

/** As in `parse`, whose reverse this is. Each level repeats the name of the one above. */
const MAX_DEPTH = 32
/** The walk lets any run of a number's characters pass, which does no harm where it is only copied. */
const NUMBER_OR_WORD = /^-?(?:(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?|[a-z]+)$/i
const NESTED = remedy('nested', undefined, 'for names such as a[b]')

export function stringifying(job: Job): Action {
  const { nested, invalid } = job.options
  const converter = new Converter(job)
  return {
    copies: false,
    writing: () => undefined,
    write(bytes, _start, _end, { spans: [line] }, output) {
      const { length } = output
      /** For each open list or object: its encoded name, and its next index if it is a list. */
      const open: { name: string; index: number | undefined }[] = []
      let name = ''

      function encoded(from: number, to: number): Buffer {
        const value = stringValue(bytes, from, to, invalid === 'replace')
        try {
          return converter.convert(value)
        } catch (error) {
          throw moved(error, (offset) => locateInString(bytes, from, offset))
        }
      }

      function startValue(at: number, isObject: boolean): void {
        const parent = open.at(-1)
        if (!parent && !isObject) throw new Stop('BAD_RECORD', 'Only an object can be written as a form', at)
        if (parent?.index !== undefined) name = nested ? `${parent.name}%5B${parent.index++}%5D` : parent.name
      }

      const fault = walkJson(bytes, line.start, line.end, {
        open(at, isList) {
          startValue(at, !isList)
          if (open.length > MAX_DEPTH)
            throw new Stop('TOO_DEEP', `A value nests more than ${MAX_DEPTH} deep`, at)
          if (!nested && open.length > (isList ? 1 : 0))
            throw new Stop('BAD_RECORD', 'A flat form cannot hold this value', at, [NESTED])
          open.push({ name, index: isList ? 0 : undefined })
        },
        close: () => open.pop(),
        key(from, to) {
          const key = encoded(from, to).toString()
          if (
            open.length > 1 &&
            /^$|%5[BD]/.test(key) &&
            /^$|[[\]]/.test(stringValue(bytes, from, to, true).toString())
          ) {
            throw new Stop(
              'UNSAFE_NAME',
              'A key that is empty or has a bracket could not be read back; rename it',
              from,
            )
          }
          name = open.length > 1 ? `${open[open.length - 1].name}%5B${key}%5D` : key
        },
        scalar(from, to, kind) {
          startValue(from, false)
          if (kind === 'other' && !NUMBER_OR_WORD.test(bytes.toString('latin1', from, to)))
            throw notJson(bytes, from, line.end)
          if (output.length > length) output.push(AMPERSAND)
          output.append(Buffer.from(name))
          output.push(EQUALS)
          if (kind !== 'null') output.append(encoded(from, to))
          if (output.length - length > job.maxRecord * 16) {
            throw new Stop('TOO_LARGE', 'The form would be over 16 times the limit on a record', from, [
              remedy('maxRecord', 'SIZE', 'to raise it'),
            ])
          }
        },
      })
      if (fault >= 0) throw notJson(bytes, fault, line.end)
      output.push(LF)
    },
  }
}
