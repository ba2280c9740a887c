/** Up to these lengths, JavaScript beats a call into the runtime. */
const SHORT_WRITE = 32
export const SHORT_READ = 24

/** In Bun, calls into the runtime are cheap, and making a string from its codes is not. */
export const IS_BUN = /* @__PURE__ */ Object.hasOwn(globalThis, 'Bun')

/** What Buffer's `write` and `toString` call in Node, Bun and Deno. Going straight to them saves a tenth of a short call. */
interface StringCopier {
  ucs2Write(text: string, at: number, length: number): number
  utf8Write(text: string, at: number, length: number): number
  ucs2Slice(from: number, to: number): string
  latin1Slice(from: number, to: number): string
}

/** An array of arguments for each short length. */
const argumentLists = /* @__PURE__ */ new Array<number[] | null>(SHORT_WRITE * 2 + 1).fill(null)

/** A buffer that never grows, and the ways that strings get into and out of it. */
export class Memory {
  readonly bytes: Uint8Array
  readonly units: Uint16Array
  readonly words: Int32Array
  readonly view: DataView
  readonly copier: StringCopier | undefined
  private encoder: TextEncoder | undefined
  private utf8: TextDecoder | false | undefined
  private utf16: TextDecoder | false | undefined

  constructor(readonly buffer: ArrayBuffer) {
    this.bytes = new Uint8Array(buffer)
    this.units = new Uint16Array(buffer)
    this.words = new Int32Array(buffer)
    this.view = new DataView(buffer)
    // A global Buffer may be a polyfill or a mere stub, so nothing of it is called until it shows these.
    const offered: Partial<StringCopier> | undefined = globalThis.Buffer?.prototype
    const isReal = offered?.ucs2Write && offered.utf8Write && offered.ucs2Slice && offered.latin1Slice
    this.copier = isReal && (globalThis.Buffer.from(buffer) as Buffer & StringCopier)
  }

  /** Copies a string to this index of `units`, lone surrogates included. */
  writeUnits(text: string, at: number): void {
    const { length } = text
    if (this.copier && length > SHORT_WRITE) {
      this.copier.ucs2Write(text, at * 2, length * 2)
      return
    }
    const { units } = this
    for (let i = 0; i < length; i++) units[at + i] = String.prototype.charCodeAt.call(text, i)
  }

  /** Copies a string as UTF-8, with U+FFFD for a lone surrogate, and returns its length. Gives -1 if the runtime cannot. */
  writeUtf8(text: string, at: number): number {
    if (this.copier) return this.copier.utf8Write(text, at, text.length * 3)
    this.encoder ??= globalThis.TextEncoder && new TextEncoder()
    return this.encoder?.encodeInto(text, this.bytes.subarray(at, at + text.length * 3)).written ?? -1
  }

  readAscii(from: number, to: number): string {
    if (this.copier) return this.copier.latin1Slice(from, to)
    if (to - from <= SHORT_WRITE * 2) return fromCodes(this.bytes, from, to)
    this.utf8 ??= decoderFor('utf-8')
    return this.utf8 ? this.utf8.decode(this.bytes.subarray(from, to)) : fromCodes(this.bytes, from, to)
  }

  readUnits(from: number, to: number): string {
    if (to - from <= SHORT_READ && !IS_BUN) return fromFewUnits(this.units, from, to - from)
    if (this.copier) return this.copier.ucs2Slice(from * 2, to * 2)
    if (to - from <= SHORT_WRITE * 2) return fromCodes(this.units, from, to)
    this.utf16 ??= decoderFor('utf-16le')
    if (!this.utf16) return fromCodes(this.units, from, to)
    let text = this.utf16.decode(this.units.subarray(from, to))
    // The decoder replaces lone surrogates, which must come through as they are.
    if (text.includes('\ufffd'))
      text = text.replace(/\ufffd/g, (_, at) => String.fromCharCode(this.units[from + at]))
    return text
  }
}

/** Expo's TextDecoder knows only UTF-8, and jsdom has none. */
function decoderFor(label: string): TextDecoder | false {
  try {
    return new TextDecoder(label, { ignoreBOM: true })
  } catch {
    return false
  }
}

/** With a fixed number of arguments, V8 makes the string without a call into its runtime. The excess is cut off. */
function fromFewUnits(u: Uint16Array, at: number, length: number): string {
  if (length === 1) return String.fromCharCode(u[at])
  // biome-ignore format: eight to a row
  if (length > 16) return String.fromCharCode(
    u[at], u[at + 1], u[at + 2], u[at + 3], u[at + 4], u[at + 5], u[at + 6], u[at + 7],
    u[at + 8], u[at + 9], u[at + 10], u[at + 11], u[at + 12], u[at + 13], u[at + 14], u[at + 15],
    u[at + 16], u[at + 17], u[at + 18], u[at + 19], u[at + 20], u[at + 21], u[at + 22], u[at + 23],
  ).slice(0, length)
  // biome-ignore format: eight to a row
  return String.fromCharCode(
    u[at], u[at + 1], u[at + 2], u[at + 3], u[at + 4], u[at + 5], u[at + 6], u[at + 7],
    u[at + 8], u[at + 9], u[at + 10], u[at + 11], u[at + 12], u[at + 13], u[at + 14], u[at + 15],
  ).slice(0, length)
}

function fromCodes(codes: Uint8Array | Uint16Array, from: number, to: number): string {
  if (to - from > SHORT_WRITE * 2) {
    const middle = (from + to) >> 1
    return fromCodes(codes, from, middle) + fromCodes(codes, middle, to)
  }
  argumentLists[to - from] ??= Array.from({ length: to - from }, () => 0)
  const list = argumentLists[to - from] as number[]
  for (let i = 0; i < list.length; i++) list[i] = codes[from + i]
  return String.fromCharCode.apply(null, list)
}

/** The index of the first lone surrogate, or -1. */
export function findLoneSurrogate(text: string): number {
  return text.isWellFormed?.() ? -1 : text.search(/\p{Surrogate}/u)
}
