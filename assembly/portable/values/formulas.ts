// Cells that a spreadsheet would run: https://owasp.org/www-community/attacks/CSV_Injection
import { byteAt, findEither } from '../../twins/primitives'
import { CR, QUOTE, SPACE, TAB } from '../bytes/ascii'
import { isDigit, isWithin, letters, smallLetterAt } from '../bytes/characters'
import { pointAt, trailingBytes } from '../bytes/utf8'

/** The distance from an ASCII sign to its full-width form, which East Asian spreadsheets take for the same. */
const FULL_WIDTH = 0xfee0

/** A quick test of a cell's first byte. If it is false, the cell is certainly no formula. */
// @inline
export function mayBeFormula(first: i32): boolean {
  return first > letters('@') ? first === 0xef : !isDigit(first)
}

export function isFormula(from: i32, to: i32): boolean {
  // A spreadsheet may trim a cell first, or take quotes off it.
  let at = from
  while (at < to && isLeadIn(pointAt(at))) at += trailingBytes(byteAt(at)) + 1
  if (at >= to) return false
  const point = pointAt(at)
  const sign = point > 0xff00 ? point - FULL_WIDTH : point
  if (sign === letters('@')) return reachesOut(at, to)
  if (sign === letters('+') || sign === letters('-')) return sign !== point || !isAmount(at + 1, to)
  return sign === letters('=')
}

/**
 * Whether decoding has turned a value into a formula. A value that already began with `+` or `-`, such as a bullet
 * point, counts only if it can also call something.
 */
export function becomesFormula(value: i32, from: i32, to: i32): boolean {
  const first = byteAt(from)
  const hadSign = first === byteAt(value) && (first === letters('+') || first === letters('-'))
  return (!hadSign || reachesOut(from, to)) && isFormula(from, to)
}

function isLeadIn(point: i32): boolean {
  return point <= SPACE || point === QUOTE || point === 0xfeff
}

/** Without `(`, `|` or `!`, a formula can call nothing, and reach no other program or sheet. */
function reachesOut(from: i32, to: i32): boolean {
  return (
    findEither(from, to, letters('('), letters('|')) < to ||
    findEither(from, to, letters('!'), letters('|')) < to
  )
}

/** Whether what follows a sign is a number, an amount or a telephone number, which names no function and no cell. */
function isAmount(at: i32, to: i32): boolean {
  if (byteAt(to - 1) === letters('%')) to--
  while (at < to && isInAmount(pointAt(at))) at += trailingBytes(byteAt(at)) + 1
  if (at >= to) return true
  if (smallLetterAt(at) !== letters('e') || !isDigit(byteAt(at - 1))) return false
  const sign = byteAt(++at)
  if (sign === letters('+') || sign === letters('-')) at++
  const exponent = at
  while (at < to && isDigit(byteAt(at))) at++
  return at === to && at > exponent
}

function isInAmount(point: i32): boolean {
  if (point >= 0x80) return isWideSpace(point) || isCurrency(point)
  if (point <= SPACE) return point === SPACE || isWithin(point, TAB, CR)
  if (point < letters(',')) return point === letters('$') || point === letters('(') || point === letters(')')
  return point <= letters('.') || point === letters('/') || isDigit(point)
}

function isWideSpace(point: i32): boolean {
  if (point < 0x2000) return point === 0xa0
  return point <= 0x200a || point === 0x202f || point === 0x3000
}

/** The signs of Latin-1, the block Currency Symbols, their full-width forms, and those of Thai, Bengali and Armenian. */
function isCurrency(point: i32): boolean {
  if (point < 0x900) return isWithin(point, 0xa2, 0xa5) || point === 0x58f
  if (point < 0x2000) return point === 0x9f3 || point === 0xe3f
  return isWithin(point, 0x20a0, 0x20cf) || isWithin(point, 0xffe0, 0xffe6)
}
