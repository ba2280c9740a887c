// The fast way to a form's fields: the form kernel, a window at a time.
import { FIELD_SLOTS, FIELDS, INPUT, NAME_SLOTS, WINDOW } from '../../assembly/layout.ts'
import { byteLength, plainBytes } from '../codec/arguments.ts'
import { nextCut } from '../codec/cuts.ts'
import { slice } from '../codec/source.ts'
import { liveEngine } from '../engine/index.ts'
import type { Text } from '../engine/kernels.ts'
import type { Body, Fields } from './fields.ts'
import { addField, type FlatForm } from './flat.ts'
import type { FormSettings } from './settings.ts'

/** A slice keeps its parent alive. A value has at most two parents that it does not fill: 4 KiB in all. */
const MAX_PARENT_UNITS = 1024

/** One unknown name in so many is offered to the engine: names that recur soon get in, and the rest cost little. */
const OFFER_EVERY = 31
let unknownNames = 0

/** Adds up to `room` fields to a list or to an empty form. Returns false if it stopped before a field that may be at fault. */
export function readWindows(
  body: Body,
  settings: FormSettings,
  into: Fields | FlatForm,
  room: number,
): boolean {
  const length = typeof body === 'string' ? body.length : byteLength(body, 'A form that is not a string')
  const { rule, charset, maxNameLength } = settings
  if (charset) return false
  const { kernels, memory } = liveEngine()
  const { names } = kernels
  const { words } = memory
  const source = length > WINDOW && typeof body !== 'string' ? plainBytes(body, 'The form') : body
  let offers: string[] | undefined
  // The field being read, which may go on in the next window.
  let name = ''
  let value: string | undefined

  for (let from = 0, to = length; from < length; from = to) {
    let window = source
    if (length > WINDOW) {
      to = nextCut(source, from, length, WINDOW, rule)
      window = slice(source, from, to)
    }
    let text: Text
    if (typeof window === 'string') {
      text = kernels.decodeFormText(window, rule)
    } else {
      memory.bytes.set(window, INPUT)
      text = kernels.decodeForm(to - from, rule)
    }
    if (text < 0) return false

    const last = (text >> 1) - 1
    const parts = new Parts(text)
    for (let start = 0, piece = 0; start <= last; piece++) {
      const nameEnd = words[(FIELDS >> 2) + piece * 2]
      const end = words[(FIELDS >> 2) + piece * 2 + 1]
      const slot = words[(FIELD_SLOTS >> 2) + piece]
      if (value !== undefined) {
        value += parts.read(start, end)
      } else {
        if (slot >= 0 && name === '') {
          name = names[slot]
        } else if (nameEnd > start) {
          name += parts.read(start, nameEnd)
          if (++unknownNames === OFFER_EVERY) {
            unknownNames = 0
            offers ??= []
            offers.push(name)
          }
        }
        if (name.length > maxNameLength) return false
        if (nameEnd < end) value = parts.read(nameEnd + 1, end)
      }
      if (end === last && to < length) break
      if (value !== undefined || name !== '') {
        if (room-- <= 0) return false
        value ??= ''
        if (Array.isArray(into)) into.push(name, value)
        else if (slot >= 0 && length <= WINDOW && isFirstUse(words, slot, piece)) into[name] = value
        else addField(into, name, value)
      }
      name = ''
      value = undefined
      start = end + 1
    }
  }
  if (offers) for (const offer of offers) kernels.offerName(offer)
  return true
}

/** The piece that first used each slot. An entry left by an earlier form fails the test below. */
const firstPieces = /* @__PURE__ */ new Int32Array(NAME_SLOTS)

/** Whether no earlier piece of this window has this slot, and so this name. Asking the object is slower. */
function isFirstUse(words: Int32Array, slot: number, piece: number): boolean {
  const first = firstPieces[slot]
  if (first < piece && words[(FIELD_SLOTS >> 2) + first] === slot) return false
  firstPieces[slot] = piece
  return true
}

/** Strings for parts of a kernel's result, asked for in order. Slicing is cheaper than a call into the runtime. */
class Parts {
  private parent = ''
  private start = 0
  private end = 0

  constructor(private readonly text: Text) {}

  read(from: number, to: number): string {
    if (to > this.end) {
      this.start = from
      this.end = Math.max(to, Math.min(from + MAX_PARENT_UNITS, (this.text >> 1) - 1))
      this.parent = liveEngine().memory.read(this.text, this.start, this.end)
    }
    return this.parent.slice(from - this.start, to - this.start)
  }
}
