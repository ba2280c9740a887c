import type { Rule } from './rule.ts'

/**
 * Text that a kernel left in memory, as `length << 1 | wide`: ASCII bytes at OUTPUT or, when `wide`
 * is 1, UTF-16 at TEXT.
 */
export type Text = number

/**
 * What both engines provide. A kernel converts at most a WINDOW of input, takes it as complete,
 * and never throws. A negative result is a fault: `~result` is the place of the first bad input,
 * counted from where this call's input starts.
 */
export interface Kernels {
  /** Escapes the bytes between two addresses, and returns the address where its output ends. */
  encode(from: number, to: number, out: number, rule: Rule): number
  /** Unescapes the bytes between two addresses, and returns the address where its output ends. */
  decode(from: number, to: number, out: number, rule: Rule): number
  encodeText(text: string, rule: Rule): Text
  decodeText(text: string, rule: Rule): Text
  /** Decodes the bytes at INPUT. */
  decodeToText(length: number, rule: Rule): Text
  /** Decodes the form at INPUT with an `&` added, and lists in FIELDS the pieces that each `&` ends. */
  decodeForm(length: number, rule: Rule): Text
  /** As `decodeForm`, for a string. A lone surrogate is a fault under every policy. */
  decodeFormText(text: string, rule: Rule): Text
  /** The names that FIELD_SLOTS refers to. */
  readonly names: readonly string[]
  /** Offers a name for `names`, whose slots may change: call it between forms. */
  offerName(name: string): void
}
