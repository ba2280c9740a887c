import { checkBoolean, checkOptionNames, kindOf } from '../codec/arguments.ts'
import { type Charset, checkCharset, encodeLegacy } from '../codec/legacy.ts'
import type { InvalidPolicy } from '../codec/options.ts'
import { Signature } from '../codec/rules.ts'
import { encodeString } from '../codec/text.ts'
import type { Rule } from '../engine/rule.ts'

/** What `stringifyForm` can write. Objects, and lists within lists, need `nested`. */
export type FormValue =
  | string
  | number
  | bigint
  | boolean
  | null
  | undefined
  | readonly FormValue[]
  | { readonly [name: string]: FormValue }

/** The options of `stringifyForm`. */
export interface StringifyOptions {
  /** Writes objects and lists as `a[b][0]`. */
  nested?: boolean
  /** For a lone surrogate. Default `replace`, as the URL Standard has it. */
  invalid?: InvalidPolicy
  /** A legacy charset in place of UTF-8, from `percent-codec/charset`. */
  charset?: Charset
}

const OPTIONS = ['nested', 'invalid', 'charset']

const encoding = /* @__PURE__ */ new Signature('encode', [])

/**
 * Writes an object, or `[name, value]` pairs, as `application/x-www-form-urlencoded`. A list repeats
 * its name, `undefined` is skipped and `null` is empty.
 */
export function stringifyForm(
  form: { readonly [name: string]: FormValue } | Iterable<readonly [string, FormValue]>,
  options: StringifyOptions = {},
): string {
  checkOptionNames(options, OPTIONS)
  const { nested, invalid = 'replace', charset } = options
  const writer = new Writer(
    encoding.rule({ set: 'form', invalid }),
    checkCharset(charset),
    checkBoolean(nested, 'nested'),
  )
  if (typeof form === 'object' && form !== null && Symbol.iterator in form) {
    for (const entry of form) {
      if (!Array.isArray(entry) || entry.length !== 2 || typeof entry[0] !== 'string') {
        throw new TypeError('Each entry of a form must be a [name, value] pair with a string for its name')
      }
      writer.write(entry[0], entry[1])
    }
  } else if (isPlainObject(form)) {
    for (const name of Object.keys(form)) writer.write(name, form[name])
  } else {
    throw new TypeError(`The form must be a plain object or an iterable of pairs, not ${kindOf(form)}`)
  }
  return writer.text
}

class Writer {
  text = ''
  private readonly ancestors: object[] = []

  constructor(
    private readonly rule: Rule,
    private readonly charset: Charset | undefined,
    private readonly nested: boolean,
  ) {}

  write(name: string, value: unknown): void {
    if (typeof value !== 'object' || value === null) this.writeField(name, value)
    else if (this.nested) this.writeNested(name, value)
    else if (Array.isArray(value)) for (const item of value) this.writeField(name, item)
    else this.writeField(name, value)
  }

  private writeNested(name: string, value: object): void {
    if (this.ancestors.includes(value)) throw unwritable(name, 'it contains itself')
    this.ancestors.push(value)
    if (Array.isArray(value)) {
      // An item that writes nothing takes no index: a gap would turn the list into an object.
      let index = 0
      for (const item of value) {
        const before = this.text.length
        this.write(`${name}[${index}]`, item)
        if (this.text.length > before) index++
      }
    } else if (isPlainObject(value)) {
      for (const key of Object.keys(value)) {
        if (/^$|[[\]]/.test(key))
          throw unwritable(name, 'a key that is empty or has a bracket cannot be read back')
        this.write(`${name}[${key}]`, value[key])
      }
    } else {
      throw unwritable(name, 'only plain objects and arrays nest')
    }
    this.ancestors.pop()
  }

  private writeField(name: string, value: unknown): void {
    if (value === undefined) return
    let text: string
    if (typeof value === 'string') text = value
    else if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean')
      text = `${value}`
    else if (value === null) text = ''
    else
      throw unwritable(
        name,
        typeof value === 'object' ? 'an object needs the option "nested"' : `it is a ${typeof value}`,
      )
    this.text += `${this.text ? '&' : ''}${this.encode(name)}=${this.encode(text)}`
  }

  private encode(text: string): string {
    return this.charset ? encodeLegacy(text, this.rule, this.charset) : encodeString(text, this.rule)
  }
}

function unwritable(name: string, why: string): TypeError {
  return new TypeError(`The value of ${JSON.stringify(name)} cannot be written as a form field: ${why}`)
}

/** True for object literals of any realm, and for objects that inherit nothing. */
function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}
