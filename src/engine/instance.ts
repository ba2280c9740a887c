// A module of kernels with a growing memory of its own, on either engine.
import { checkSimd, exportsOf } from '#binary'
import { Kernel } from '../../assembly/portable/bytes/layout.ts'
import { lacksWasm } from './core/live.ts'
import type { Loops } from './core/scalar.ts'
import { Memory } from './memory.ts'
import type { Callbacks } from './plain/callbacks.ts'
import type { PlainModule } from './plain/module.ts'

export interface Module<Exports> {
  binary(): WebAssembly.Module
  compiled?: WebAssembly.Module
  /** The same kernels, for where there is no Wasm. */
  plain(): PlainModule<Exports>
  /** The size of its memory at first, as in asconfig.json. */
  pages: number
}

type Wasm<Exports> = Exports & Partial<Pick<Loops, 'encodeBytes'>> & { memory: WebAssembly.Memory }

const PAGE = 65536
/** An address must fit a signed 32-bit number. */
const LARGEST_SIZE = 32767 * 65536

export class Instance<Exports> {
  memory: Memory
  /** The functions that the kernels call back. It is set while this instance is in use. */
  callbacks: Callbacks | undefined
  private readonly wasm: Wasm<Exports> | undefined
  private readonly plain: PlainModule<Exports> | undefined

  constructor(private readonly module: Module<Exports>) {
    this.wasm = this.startWasm()
    this.plain = this.wasm ? undefined : module.plain()
    this.memory = new Memory(this.wasm?.memory.buffer ?? new ArrayBuffer(module.pages * PAGE))
    this.memory.words[Kernel.MemoryEnd >> 2] = module.pages * PAGE
  }

  get isWasm(): boolean {
    return this.wasm !== undefined
  }

  get hasGrown(): boolean {
    return this.memory.bytes.length > this.module.pages * PAGE
  }

  /** The kernels, ready to be called. */
  get kernels(): Exports {
    this.enter()
    return this.plain?.kernels ?? (this.wasm as Exports)
  }

  /** Without Wasm, points the kernels at this instance's memory. */
  enter(): void {
    if (this.callbacks) this.plain?.enter(this.memory, this.callbacks)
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
    if (!this.wasm) this.memory.bytes.set(bytes)
    this.memory.words[Kernel.MemoryEnd >> 2] = pages * PAGE
    this.enter()
  }

  private startWasm(): Wasm<Exports> | undefined {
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
      this.module.compiled ??= this.module.binary()
      const wasm = exportsOf<Wasm<Exports>>(this.module.compiled, { callbacks })
      const { encodeBytes } = wasm
      if (encodeBytes) checkSimd(new Memory(wasm.memory.buffer), { encodeBytes })
      return wasm
    } catch {
      // A second Wasm memory can fail to allocate even if the codec's did not. JavaScript gives the same results.
      return undefined
    }
  }
}
