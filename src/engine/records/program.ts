// What the record kernels are to do, as plain data, and how that is written into their memory.
import * as at from '../../../assembly/portable/formats/layout.ts'
import * as values from '../../../assembly/portable/values/layout.ts'
import { PERCENT, PLUS_SIGN, SPACE } from '../ascii.ts'
import type { Memory } from '../memory.ts'
import { type Changes, writeChanges, writePatterns } from '../patterns.ts'
import { bitsOf, type Rule } from '../rule.ts'
import { type Action, FieldTrait, type Format, type Transform } from './codes.ts'

/** The characters that a string of JSON cannot hold as they are. */
export const JSON_SPECIALS = `${String.fromCharCode(...Array(SPACE).keys())}"\\`

/** The settings that stay the same throughout an input. The layouts in assembly/portable/ explain each number. */
export interface Program {
  format: Format
  action: Action
  transform: Transform
  modes: number
  terminator: number
  passes: number
  maxRecord: number
  maxValue: number
  partSize: number
  /** By their RuleId. */
  rules: readonly Rule[]
  /** Those of fields first, then those of parts, then those of parameters. */
  columns: readonly OutputColumn[]
  rowLevel: number
  changes?: Changes
}

export interface OutputColumn {
  /** All that precedes its value in a row. */
  label: string
  part?: number
  param?: string
  level?: number
}

/** A column number or a LogField, and the index of the chosen field that is found there. */
export type Chosen = readonly [place: number, which: number]

/** Where the chosen fields are, and how they are written. A table's header or a log's `#Fields` line can change it. */
export interface Choice {
  traits: number
  separator: number
  /** The ASCII characters that may occur in a result, and that must then be quoted or escaped. */
  specials: string
  columns?: readonly Chosen[]
  named?: readonly Chosen[]
  /** For JSON, in place of columns: the automaton of assembly/portable/formats/json-paths.ts. */
  paths?: readonly number[]
  /** The names of a log's `#Fields` line. */
  names?: readonly string[]
  /** The FieldTraits of each chosen field. */
  fields?: readonly number[]
  /** What every value is known to be, whatever those say. */
  known?: number
}

const JSON_BITS = /* @__PURE__ */ bitsOf(JSON_SPECIALS)
const HASH_BITS = /* @__PURE__ */ bitsOf(JSON_SPECIALS.replace('\\', '#'))
const tooMany = () => new TypeError('Too many fields or parameters are asked for')

export function writeProgram(memory: Memory, program: Program): void {
  const { view, words, bytes } = memory
  const set = (address: number, word: number) => view.setInt32(address, word, true)
  const { rules, columns, changes } = program
  set(at.Job.Format, program.format)
  set(at.Job.Action, program.action)
  set(at.Job.Transform, program.transform)
  set(values.Conversion.Modes, program.modes)
  set(at.Job.Terminator, program.terminator)
  set(values.Conversion.Passes, program.passes)
  set(at.Job.MaxRecord, program.maxRecord)
  set(at.Job.MaxValue, program.maxValue)
  set(at.Job.PartSize, program.partSize)
  set(at.Job.Seed, (Math.random() * 2 ** 32) | 0x10001)
  set(at.Job.RowLevel, program.rowLevel)
  words.set(HASH_BITS, values.HASH_SPECIALS >> 2)
  words.set(JSON_BITS, values.JSON_SPECIALS >> 2)
  for (const [index, rule] of rules.entries())
    words.set(rule.words, (values.RULES + index * values.RULE_STRIDE) >> 2)

  const columnAt = (index: number) => at.COLUMNS + (index < 0 ? columns.length : index) * at.Column.Size
  set(at.Job.Parts, columnAt(columns.findIndex(({ part, param }) => (part ?? param) !== undefined)))
  set(at.Job.Params, columnAt(columns.findIndex(({ param }) => param !== undefined)))
  set(at.Job.ColumnsEnd, columnAt(columns.length))
  // A name that starts with `%`, `+` or anything but printable ASCII may decode to a different first byte.
  const starts = bytes
    .subarray(at.PARAM_STARTS, at.PARAM_STARTS + 256)
    .fill(1)
    .fill(0, SPACE, 0x7f)
  starts[PERCENT] = starts[PLUS_SIGN] = 1

  const encoder = new TextEncoder()
  let end = columnAt(columns.length)
  function append(text: string): number {
    const { read, written } = encoder.encodeInto(text, bytes.subarray(end, at.FIELDS))
    if (read < text.length || end >= at.FIELDS) throw tooMany()
    end += written
    return end - written
  }
  for (const [index, { label, part = 0, param = '', level = program.rowLevel }] of columns.entries()) {
    const column = columnAt(index)
    words.set([append(label), end], column >> 2)
    const name = append(param)
    words.set([name, end], (column + at.Column.Name) >> 2)
    set(column + at.Column.Part, part)
    set(column + at.Column.Level, level)
    set(column + at.Column.IsFound, 0)
    set(column + at.Column.First, 0)
    if (param) starts[bytes[name]] = 1
  }
  if (!changes) return
  if (end + changes.text.length > at.FIELDS)
    throw new TypeError('The mask, or what is to be set, is too long')
  writePatterns(memory, changes.patterns)
  writeChanges(memory, changes, end)
}

export function writeChoice({ words, bytes }: Memory, choice: Choice, fieldCount: number): void {
  const {
    traits,
    separator,
    specials,
    columns = [],
    named = [],
    paths,
    names = [],
    fields = [],
    known = 0,
  } = choice
  function writeList(list: readonly Chosen[], address: number): void {
    let index = address >> 2
    for (const [place, which] of list.length > 1 ? list.toSorted(([a], [b]) => a - b) : list) {
      words[index++] = place
      words[index++] = which
    }
    words[index] = -1
  }
  if ((paths?.length ?? columns.length * 2) >= (at.NAMED_CHOICE - at.CHOICE) >> 2) throw tooMany()
  if (paths) words.set(paths, at.CHOICE >> 2)
  else writeList(columns, at.CHOICE)
  writeList(named, at.NAMED_CHOICE)
  words[at.Job.Traits >> 2] = traits
  words[values.Conversion.Modes >> 2] &= ~values.Mode.HasSpecials
  if (specials) words[values.Conversion.Modes >> 2] |= values.Mode.HasSpecials
  words[at.Job.Separator >> 2] = separator
  words[at.Job.NameCount >> 2] = names.length
  words.set(bitsOf(specials), values.SPECIALS >> 2)
  for (let which = 0; which < fieldCount; which++)
    bytes[at.FIELD_TRAITS + which] = known
      ? ((fields[which] ?? 0) & ~FieldTrait.Known) | known
      : (fields[which] ?? 0)
}
