import {
  EXPAND,
  HEX_VALUES,
  SPLATS,
  SQUEEZE_HIGH,
  SQUEEZE_LOW,
  SQUEEZE_UNITS,
  SQUEEZE_UTF8,
} from '../portable/bytes/layout'

/** A swizzle index that yields zero. */
const NOTHING = 0x80

/**
 * Fills the tables, which keeps 24 KB out of the binary. For each 8-bit mask, they hold:
 *
 *   SPLATS             the mask's value in all 16 lanes
 *   HEX_VALUES         its value as a hex digit, or -1
 *   SQUEEZE_LOW, HIGH  the swizzle that keeps the marked bytes of a block's first or second half
 *   SQUEEZE_UNITS      the same for eight 16-bit lanes
 *   SQUEEZE_UTF8       for four units, two bits each: keep the lead byte, keep the middle byte
 *   EXPAND             two swizzles that give a marked pair three lanes, and any other pair one
 */
export function buildTables(): void {
  for (let mask = 0; mask < 256; mask++) {
    v128.store(SPLATS + mask * 16, i8x16.splat(<i8>mask))
    const letter = (mask | 0x20) - 0x61
    store<i8>(HEX_VALUES + mask, <u32>(mask - 0x30) < 10 ? mask - 0x30 : <u32>letter < 6 ? letter + 10 : -1)
    let bytes = mask * 8
    let units = SQUEEZE_UNITS + mask * 16
    let utf8 = SQUEEZE_UTF8 + mask * 16
    let expand = EXPAND + mask * 32
    for (let lane = 0; lane < 8; lane++) {
      const marked = (mask >> lane) & 1
      if (marked) store<u8>(expand++, NOTHING)
      store<u8>(expand++, lane * 2)
      if (marked) {
        store<u8>(expand++, lane * 2 + 1)
        store<u8>(SQUEEZE_LOW + bytes, lane)
        store<u8>(SQUEEZE_HIGH + bytes++, lane + 8)
        store<u8>(units++, lane * 2)
        store<u8>(units++, lane * 2 + 1)
        store<u8>(utf8++, lane * 2)
      }
      if (lane & 1) store<u8>(utf8++, lane * 2 + 1)
    }
  }
}
