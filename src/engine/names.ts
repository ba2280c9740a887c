// The table of field names. A name that the form kernel finds there needs no new string, which is most of a
// field's cost. assembly/vector/names.ts holds their bytes and looks them up; all else about the table is here.
import { FIELD_SLOTS, NAME_SIZE, NAME_SLOTS } from '../../assembly/portable/bytes/layout.ts'
import { liveEngine } from './core/live.ts'

/** The most names added for one window, which may hold thousands that never recur. */
const MAX_ADMITTED = 8

const names = /* @__PURE__ */ new Array<string>(NAME_SLOTS).fill('')
/** The piece that first used each slot. An entry left by an earlier form fails the test in `isFirstUse`. */
const firstPieces = /* @__PURE__ */ new Int32Array(NAME_SLOTS)
/** Names to add before the next window. Adding them now would change slots that are still being read. */
const admitted: string[] = []
const admits = /* @__PURE__ */ admission()

export function nameIn(slot: number): string {
  return names[slot]
}

/** Whether no earlier piece of the current window has this slot, and so this name. Call it for the pieces in order. */
export function isFirstUse(words: Int32Array, slot: number, piece: number): boolean {
  const first = firstPieces[slot]
  if (first < piece && words[(FIELD_SLOTS >> 2) + first] === slot) return false
  firstPieces[slot] = piece
  return true
}

export function noteUnknownName(name: string): void {
  if (admits() && name.length < NAME_SIZE && admitted.length < MAX_ADMITTED) admitted.push(asKey(name))
}

/** Adds the waiting names. Call it before loading a window, since it overwrites INPUT and reassigns slots. */
export function updateNames(): void {
  while (admitted.length > 0) {
    const name = admitted.pop() as string
    const slot = liveEngine().kernels.addName(name)
    if (slot !== undefined) names[slot] = name
  }
}

/** Gives a cache its test, which admits one miss in 31. What recurs gets in soon, and what never does costs little. */
export function admission(): () => boolean {
  let misses = 0
  return () => {
    if (++misses === 31) misses = 0
    return misses === 0
  }
}

/** The same text as a string of its own, which keeps no body alive and is quick to use as a key. */
export function asKey(text: string): string {
  return Object.keys({ __proto__: null, [text]: 0 })[0]
}
