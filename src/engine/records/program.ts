// What the record kernels are to do, as plain data, and how that is written into their memory.
import * as at from '../../../assembly/portable/records/layout.ts'
import { PERCENT, PLUS_SIGN, SPACE } from '../ascii.ts'
import type { Memory } from '../memory.ts'
import { bitsOf, type Rule } from '../rule.ts'
import { HAS_SPECIALS } from './codes.ts'

/** The characters that a string of JSON cannot hold as they are. */
export const JSON_SPECIALS = `${String.fromCharCode(...Array(SPACE).keys())}"\\`

/** The settings that stay the same throughout an input. assembly/portable/records/layout.ts explains each number. */
export interface Program {
  format: number
  action: number
  terminator: number
  passes: number
  maxRecord: number
  maxValue: number
  partSize: number
  /** By their index, such as VALUE_RULE. */
  rules: readonly Rule[]
  /** Those of fields first, then those of parts, then those of parameters. */
  columns: readonly OutputColumn[]
}

export interface OutputColumn {
  /** All that precedes its value in a row. */
  label: string
  part?: number
  param?: string
}

/** A column number or a constant such as LOG_TIME, and the index of the chosen field that is found there. */
export type Chosen = readonly [place: number, which: number]

/** Where the chosen fields are, and how they are written. A table's header or a log's `#Fields` line can change it. */
export interface Choice {
  traits: number
  separator: number
  /** The ASCII characters that may occur in a result, and that must then be quoted or escaped. */
  specials: string
  columns?: readonly Chosen[]
  named?: readonly Chosen[]
  /** For JSON, in place of columns: the automaton of assembly/portable/formats/json.ts. */
  paths?: readonly number[]
  /** The names of a log's `#Fields` line. */
  names?: readonly string[]
  /** The chosen fields whose value is never a form. */
  formless?: readonly number[]
}

const JSON_BITS = /* @__PURE__ */ bitsOf(JSON_SPECIALS)
const tooMany = () => new TypeError('Too many fields or parameters are asked for')

export function writeProgram({ view, words, bytes }: Memory, program: Program): void {
  const set = (address: number, word: number) => view.setInt32(address, word, true)
  const { rules, columns } = program
  set(at.JOB_FORMAT, program.format)
  set(at.JOB_ACTION, program.action)
  set(at.JOB_TERMINATOR, program.terminator)
  set(at.JOB_PASSES, program.passes)
  set(at.JOB_MAX_RECORD, program.maxRecord)
  set(at.JOB_MAX_VALUE, program.maxValue)
  set(at.JOB_PART_SIZE, program.partSize)
  set(at.JOB_SEED, (Math.random() * 2 ** 32) | 0x10001)
  words.set(JSON_BITS, at.JSON_SPECIALS >> 2)
  for (const [index, rule] of rules.entries()) words.set(rule.words, (at.RULES + index * at.RULE_STRIDE) >> 2)

  const columnAt = (index: number) => at.COLUMNS + (index < 0 ? columns.length : index) * at.COLUMN_SIZE
  set(at.JOB_PARTS, columnAt(columns.findIndex(({ part, param }) => (part ?? param) !== undefined)))
  set(at.JOB_PARAMS, columnAt(columns.findIndex(({ param }) => param !== undefined)))
  set(at.JOB_COLUMNS_END, columnAt(columns.length))
  // A name that starts with `%`, `+` or anything but printable ASCII may decode to a different first byte.
  const starts = bytes
    .subarray(at.PARAM_STARTS, at.PARAM_STARTS + 256)
    .fill(1)
    .fill(0, SPACE, 0x7f)
  starts[PERCENT] = starts[PLUS_SIGN] = 1

  const encoder = new TextEncoder()
  let end = columnAt(columns.length)
  function append(text: string): number {
    const { read, written } = encoder.encodeInto(text, bytes.subarray(end, at.FOUND_FIELDS))
    if (read < text.length || end >= at.FOUND_FIELDS) throw tooMany()
    end += written
    return end - written
  }
  for (const [index, { label, part = 0, param = '' }] of columns.entries()) {
    const column = columnAt(index)
    set(column + at.COLUMN_LABEL, append(label))
    set(column + at.COLUMN_LABEL_END, end)
    const name = append(param)
    set(column + at.COLUMN_NAME, name)
    set(column + at.COLUMN_NAME_LENGTH, end - name)
    set(column + at.COLUMN_PART, part)
    set(column + at.COLUMN_FIRST, 0)
    if (param) starts[bytes[name]] = 1
  }
}

export function writeChoice({ words, bytes }: Memory, choice: Choice, fieldCount: number): void {
  const { traits, separator, specials, columns = [], named = [], paths, names = [], formless = [] } = choice
  function writeList(list: readonly Chosen[], address: number): void {
    let index = address >> 2
    for (const [place, which] of list.toSorted(([a], [b]) => a - b)) {
      words[index++] = place
      words[index++] = which
    }
    words[index] = -1
  }
  if ((paths?.length ?? columns.length * 2) >= (at.NAMED_CHOICE - at.CHOICE) >> 2) throw tooMany()
  if (paths) words.set(paths, at.CHOICE >> 2)
  else writeList(columns, at.CHOICE)
  writeList(named, at.NAMED_CHOICE)
  words[at.JOB_TRAITS >> 2] = traits | (specials ? HAS_SPECIALS : 0)
  words[at.JOB_SEPARATOR >> 2] = separator
  words[at.JOB_NAME_COUNT >> 2] = names.length
  words.set(bitsOf(specials), at.SPECIALS >> 2)
  for (let which = 0; which < fieldCount; which++)
    bytes[at.IS_FORMLESS + which] = Number(formless.includes(which))
}
