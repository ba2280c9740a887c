// The job in hand, and the chosen fields of the record in hand.
import { CHOICE, SPANS, SPANS_END } from './layout'

// How a field is written.
/** As it is; it may gain quotes. */
export const BARE = 0
/** As it is, and it can never have quotes. */
export const LITERAL = 1
export const QUOTED = 2
/** In quotes, with doubled quotes or backslash escapes. */
export const ESCAPED = 3

export class Job {
  static format: i32 = 0
  static action: i32 = 0
  static traits: i32 = 0
  static separator: i32 = 0
  static terminator: i32 = 0
  static passes: i32 = 0
  static maxRecord: i32 = 0
  /** The number of i32 in CHOICE. */
  static choices: i32 = 0
  static paramLength: i32 = 0
  /** Where the input ends. A line end stands there, so every search stops. */
  static end: i32 = 0
  /** Values to encode must be UTF-8, and the input as a whole is not. */
  static checksValues: bool = false
  /** Some record has had a chosen field. */
  static hasFound: bool = false
  /** Lines are passed over, and only the others are marked. */
  static sieves: bool = false
}

export class Record {
  /** Where the list in SPANS ends. It passes SPANS_END if there were too many. */
  static spansEnd: i32 = 0
  static isBlank: bool = false
  /** A bit for each chosen field that any record has had. */
  static found: i32 = 0
}

@inline export function startRecord(): void {
  Record.spansEnd = SPANS
  Record.isBlank = false
}

@inline export function addSpan(from: i32, to: i32, kind: i32): void {
  const span = min(Record.spansEnd, SPANS_END)
  store<i32>(span, from)
  store<i32>(span, to, 4)
  store<i32>(span, kind, 8)
  Record.spansEnd = span + 12
}

@inline export function choiceAt(index: i32): i32 {
  return index < Job.choices ? load<i32>(CHOICE + index * 4) : 0
}
