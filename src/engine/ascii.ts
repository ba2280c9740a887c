import { PERCENT } from '../../assembly/portable/bytes/ascii.ts'

export * from '../../assembly/portable/bytes/ascii.ts'

export const HEX_VALUES = /* @__PURE__ */ Int8Array.from({ length: 256 }, (_, code) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(code).toLowerCase()),
)

/** The value of a hex digit, or -1. */
export function hexValue(code: number): number {
  return code < 128 ? HEX_VALUES[code] : -1
}

/** The byte that two hex digits stand for, or a negative number. */
export function hexPair(high: number, low: number): number {
  return (hexValue(high) << 4) | hexValue(low)
}

/** Of a word's four bytes, gives 0x80 in those that equal `code` and 0 in the others. */
export function lanesEqual(word: number, code: number): number {
  const difference = word ^ Math.imul(code, 0x01010101)
  return ~(((difference & 0x7f7f7f7f) + 0x7f7f7f7f) | difference | 0x7f7f7f7f)
}

export function writeEscapedPoint(units: Uint16Array, out: number, point: number): number {
  if (point < 0x80) return writeEscape(units, out, point)
  if (point < 0x800) out = writeEscape(units, out, 0xc0 | (point >> 6))
  else out = writeEscape(units, writeEscape(units, out, 0xe0 | (point >> 12)), 0x80 | ((point >> 6) & 0x3f))
  return writeEscape(units, out, 0x80 | (point & 0x3f))
}

export function writeEscape(units: Uint16Array, out: number, byte: number): number {
  units[out] = PERCENT
  units[out + 1] = '0123456789ABCDEF'.charCodeAt(byte >> 4)
  units[out + 2] = '0123456789ABCDEF'.charCodeAt(byte & 15)
  return out + 3
}
