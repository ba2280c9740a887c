import { GATHERED, MEMORY_SIZE, OUTPUT, TEXT } from '../../assembly/layout.ts'
import type { Text } from '../engine/kernels.ts'
import type { Memory } from '../engine/memory.ts'
import { asTooLarge } from './errors.ts'

/**
 * Gathers the kernels' results into one string. Joining a string for each window would have the
 * runtime allocate and copy everything twice, so they wait in GATHERED until that fills up.
 */
export class TextBuilder {
  private text = ''
  private length = 0
  /** 1 once the waiting characters take two bytes each. */
  private wide = 0

  constructor(private readonly memory: Memory) {}

  add(result: Text): void {
    const { bytes, units } = this.memory
    const length = result >> 1
    if (GATHERED + ((this.length + length) << (this.wide | (result & 1))) > MEMORY_SIZE) this.take()
    if (result & 1 && !this.wide) {
      units.set(bytes.subarray(GATHERED, GATHERED + this.length), GATHERED >> 1)
      this.wide = 1
    }
    if (result & 1) bytes.copyWithin(GATHERED + this.length * 2, TEXT, TEXT + length * 2)
    else if (this.wide) units.set(bytes.subarray(OUTPUT, OUTPUT + length), (GATHERED >> 1) + this.length)
    else bytes.copyWithin(GATHERED + this.length, OUTPUT, OUTPUT + length)
    this.length += length
  }

  /** All that has been added so far. */
  take(): string {
    const more = this.wide
      ? this.memory.readUnits(GATHERED >> 1, (GATHERED >> 1) + this.length)
      : this.memory.readAscii(GATHERED, GATHERED + this.length)
    this.length = 0
    this.wide = 0
    try {
      this.text += more
    } catch (cause) {
      throw asTooLarge(cause)
    }
    return this.text
  }
}
