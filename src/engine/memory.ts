import { OUTPUT, TEXT, UNITS } from '../../assembly/layout.ts'
import type { Text } from './kernels.ts'

/** Up to this length, a loop over a string beats a call into the runtime. */
const SHORT_WRITE = 32
/** Few enough arguments for any runtime's stack. */
const MAX_ARGUMENTS = 8192

/** The engine's memory, which never grows, and the ways that strings get into and out of it. */
export class Memory {
  readonly bytes: Uint8Array
  readonly units: Uint16Array
  readonly words: Int32Array
  readonly view: DataView
  /** Where there is one, Buffer copies strings without transcoding them. */
  readonly buffer: Buffer | undefined
  private readonly ascii = new TextDecoder()

  constructor(buffer: ArrayBuffer) {
    this.bytes = new Uint8Array(buffer)
    this.units = new Uint16Array(buffer)
    this.words = new Int32Array(buffer)
    this.view = new DataView(buffer)
    this.buffer = globalThis.Buffer?.from(buffer)
  }

  /** Copies a string to UNITS, lone surrogates included. */
  writeUnits(text: string): void {
    if (this.buffer && text.length > SHORT_WRITE) {
      this.buffer.write(text, UNITS, 'utf16le')
      return
    }
    const { units } = this
    for (let i = 0; i < text.length; i++) units[(UNITS >> 1) + i] = text.charCodeAt(i)
  }

  /** Makes a new string of part of a kernel's result. */
  read(text: Text, from = 0, to = text >> 1): string {
    return text & 1
      ? this.readUnits(TEXT + from * 2, TEXT + to * 2)
      : this.readAscii(OUTPUT + from, OUTPUT + to)
  }

  private readAscii(from: number, to: number): string {
    return this.buffer
      ? this.buffer.toString('latin1', from, to)
      : this.ascii.decode(this.bytes.subarray(from, to))
  }

  private readUnits(from: number, to: number): string {
    if (this.buffer) return this.buffer.toString('utf16le', from, to)
    let text = ''
    for (let at = from >> 1; at < to >> 1; at += MAX_ARGUMENTS) {
      text += Reflect.apply(
        String.fromCharCode,
        null,
        this.units.subarray(at, Math.min(at + MAX_ARGUMENTS, to >> 1)),
      )
    }
    return text
  }
}
