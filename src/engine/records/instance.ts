// The record kernels with a memory of their own, on either engine.
import { recordsBinary } from '#records-binary'
import * as portable from '../../../assembly/portable/run.ts'
import { lacksWasm } from '../core/live.ts'
import { checkSimd, exportsOf } from '../core/load.ts'
import type { Loops } from '../core/scalar.ts'
import { Memory } from '../memory.ts'
import { type Callbacks, useCallbacks } from '../plain/callbacks.ts'
import { useMemory } from '../plain/memory.ts'

export type Exports = typeof portable
type WasmExports = Exports & Pick<Loops, 'encodeBytes'> & { memory: WebAssembly.Memory }

const PAGE = 65536
/** As in asconfig.json. An address must fit a signed 32-bit number. */
const FIRST_SIZE = 96 * PAGE
const LARGEST_SIZE = 32767 * PAGE

let compiled: WebAssembly.Module | undefined

export class Instance {
  memory: Memory
  /** The functions that the kernels call back. It is set while a RecordKernel uses this instance. */
  callbacks: Callbacks | undefined
  private readonly wasm: WasmExports | undefined

  constructor() {
    this.wasm = this.startWasm()
    this.memory = new Memory(this.wasm?.memory.buffer ?? new ArrayBuffer(FIRST_SIZE))
  }

  get isWasm(): boolean {
    return this.wasm !== undefined
  }

  get hasGrown(): boolean {
    return this.memory.bytes.length > FIRST_SIZE
  }

  /** The kernels, ready to be called. */
  get kernels(): Exports {
    this.enter()
    return this.wasm ?? portable
  }

  /** Without Wasm, all instances and the codec share one copy of the code. This points it at this instance's memory. */
  enter(): void {
    if (this.wasm || !this.callbacks) return
    useMemory(this.memory)
    useCallbacks(this.callbacks)
  }

  /**
   * Makes the memory at least this large. Views of the old memory are then of no use.
   *
   * @throws {RangeError} if there is no such memory to be had
   */
  grow(size: number): void {
    const { bytes } = this.memory
    if (size <= bytes.length) return
    if (size > LARGEST_SIZE) throw new RangeError('More than 2 GiB of memory')
    const pages = Math.ceil(Math.min(size + (size >> 2), LARGEST_SIZE) / PAGE)
    this.wasm?.memory.grow(pages - bytes.length / PAGE)
    this.memory = new Memory(this.wasm?.memory.buffer ?? new ArrayBuffer(pages * PAGE))
    if (this.wasm) return
    this.memory.bytes.set(bytes)
    this.enter()
  }

  private startWasm(): WasmExports | undefined {
    if (lacksWasm()) return undefined
    const live = () => this.callbacks as Callbacks
    const callbacks: Callbacks = {
      growMemory: (out, count) => live().growMemory(out, count),
      convertInCharset: (from, to, out, rule) => live().convertInCharset(from, to, out, rule),
      changeText: (from, to) => live().changeText(from, to),
      fitsDouble: (from, to) => live().fitsDouble(from, to),
      nestNames: (out, end, formStart, formEnd) => live().nestNames(out, end, formStart, formEnd),
      readDirective: (from, to) => live().readDirective(from, to),
    }
    try {
      compiled ??= recordsBinary()
      const wasm = exportsOf<WasmExports>(compiled, { callbacks })
      checkSimd(new Memory(wasm.memory.buffer), wasm)
      return wasm
    } catch {
      // A second Wasm memory can fail to allocate even if the codec's did not. JavaScript gives the same results.
      return undefined
    }
  }
}
