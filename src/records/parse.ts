// Queries and forms to lines of JSON, or to one parameter's values.
import { Buffer } from 'node:buffer'
import { PercentError } from '../codec/errors.ts'
import { AMPERSAND, EQUALS, LF } from '../engine/ascii.ts'
import type { ByteList } from '../engine/byte-list.ts'
import { WRITE_OBJECTS, WRITE_PARAM } from '../engine/records.ts'
import { addTo, type Target } from '../form/fields.ts'
import { collectNested } from '../form/nested/tree.ts'
import { formSettings } from '../form/settings.ts'
import { CONTROLS, Converter } from './converter.ts'
import { moved, remedy, Stop } from './errors.ts'
import { edited, type Format, holdsAny } from './format.ts'
import type { Job } from './job.ts'
import type { Action } from './records.ts'

const URL_START = /^(?:[/?]|[a-z][a-z\d+.-]*:\/\/)/i
const METHOD = /^[A-Z]+ /
const VERSION = / HTTP\/\d(?:\.\d)?$/
/** V8 hashes a longer name by its length alone. */
const LONGEST_NAME = 16_383

/** Where the query of a URL or of a request line is. Any other value is a form. */
function queryIn(value: Buffer): [from: number, to: number] {
  const text = value.toString('latin1')
  const method = METHOD.exec(text)?.[0].length ?? 0
  const version = method > 0 ? text.slice(-9).match(VERSION)?.[0].length : undefined
  if (version === undefined && !URL_START.test(text.slice(method))) return [0, text.length]
  const hash = text.indexOf('#')
  const end = Math.min(hash < 0 ? text.length : hash, text.length - (version ?? 0))
  const question = text.indexOf('?')
  return [question < 0 ? end : Math.min(question + 1, end), end]
}

export function parsing(job: Job, format: Format): Action {
  const { param, nested } = job.options
  const converter = new Converter(job, param === undefined ? '' : '\r\n')
  const settings = formSettings({ maxFields: Number.POSITIVE_INFINITY })

  function part(form: Buffer, from: number, to: number): Buffer {
    try {
      return converter.convert(form.subarray(from, to))
    } catch (error) {
      throw moved(error, (offset) => from + offset)
    }
  }

  function eachField(form: Buffer, visit: (start: number, equals: number, end: number) => void): void {
    for (let start = 0, equals = -1, at = 0; at <= form.length; at++) {
      if (form[at] === EQUALS && equals < start) equals = at
      if (at < form.length && form[at] !== AMPERSAND) continue
      if (at > start) visit(start, equals < start ? at : equals, at)
      start = at + 1
    }
  }

  function writeParam(form: Buffer, output: ByteList): void {
    eachField(form, (start, equals, end) => {
      if (part(form, start, equals).toString() !== param) return
      const value = part(form, equals + 1, end)
      // A cell or a string of JSON can hold raw line breaks.
      output.append(
        holdsAny(value, '\r\n')
          ? edited(value, (text) => text.replaceAll('\r', '%0D').replaceAll('\n', '%0A'))
          : value,
      )
      output.push(LF)
    })
  }

  function writeObject(form: Buffer, output: ByteList): void {
    const into: Target = nested ? [] : Object.create(null)
    eachField(form, (start, equals, end) => {
      const name = part(form, start, equals).toString()
      if (name.length > LONGEST_NAME && form.length > LONGEST_NAME * 1000) {
        throw new Stop('NAME_TOO_LONG', `A name is longer than ${LONGEST_NAME} characters`, start)
      }
      addTo(into, name, part(form, equals + 1, end).toString())
    })
    try {
      const object = Array.isArray(into) ? collectNested(into, settings, form) : into
      output.append(Buffer.from(`${JSON.stringify(object)}\n`))
    } catch (error) {
      if (!(error instanceof PercentError)) throw error
      const reason = `${error.reason.replace(/ \(\w+\)$/, '')}; leave out ${job.dialect.spell('nested')}`
      throw new Stop(error.code, reason, error.offset, [
        remedy('param', 'NAME', "for one name's values", 'nested'),
      ])
    }
  }

  const write = param === undefined ? writeObject : writeParam
  return {
    copies: false,
    writing() {
      if (param !== undefined) return converter.writing(WRITE_PARAM, '\r\n')
      return nested ? undefined : converter.writing(WRITE_OBJECTS, `${CONTROLS}"\\`)
    },
    write(bytes, _start, _end, { spans, isBlank }, output) {
      if (spans.length === 0 && !isBlank) write(Buffer.alloc(0), output)
      for (const span of spans) {
        const value = format.valueIn(bytes, span)
        const isDash = job.format === 'log' && value.length === 1 && value[0] === 0x2d
        const [from, to] = isDash ? [0, 0] : queryIn(value)
        try {
          write(value.subarray(from, to), output)
        } catch (error) {
          throw moved(error, (offset) => format.locate(bytes, span, from + offset))
        }
      }
    },
  }
}
