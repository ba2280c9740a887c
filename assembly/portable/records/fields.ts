// What a format's scanner finds in one record, for an action to read.
import { setByte, setWord, wordAt } from '../../twins/primitives'
import { FIELD_SIZE, FOUND_FIELDS_END, IS_FOUND } from './layout'

/** Lists a field. `which` is its index among the job's chosen fields, and `quoting` is from kinds.ts. */
// @inline
export function addField(start: i32, end: i32, quoting: i32, which: i32): void {
  listField(start, end, quoting, which)
  noteFound(which)
}

/** Lists a field of a record that may yet prove malformed, and so does not count it as found. */
// @inline
export function listField(start: i32, end: i32, quoting: i32, which: i32): void {
  const field = wordAt(FOUND_FIELDS_END)
  setWord(field, start)
  setWord(field + 4, end)
  setWord(field + 8, quoting)
  setWord(field + 12, which)
  setWord(FOUND_FIELDS_END, field + FIELD_SIZE)
}

// @inline
export function noteFound(which: i32): void {
  setByte(IS_FOUND + which, 1)
}

/** Lists a column once for each chosen field that names it. Returns the next entry of the list at CHOICE. */
// @inline
export function addColumn(choice: i32, start: i32, end: i32, quoting: i32): i32 {
  const column = wordAt(choice)
  do {
    addField(start, end, quoting, wordAt(choice + 4))
    choice += 8
  } while (wordAt(choice) === column)
  return choice
}

// @inline
export function startOf(field: i32): i32 {
  return wordAt(field)
}

// @inline
export function endOf(field: i32): i32 {
  return wordAt(field + 4)
}

// @inline
export function quotingOf(field: i32): i32 {
  return wordAt(field + 8)
}

// @inline
export function whichOf(field: i32): i32 {
  return wordAt(field + 12)
}
