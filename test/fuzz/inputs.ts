// Random text and options. Most text is valid, since the vector kernels hand bad input to the scalar ones.
import { WINDOW } from '../../src/engine/flags.ts'
import { type Input, percent, utf8 } from './bytes.ts'
import type { Random } from './random.ts'
import { SETS } from './reference.ts'

const span = (lowest, highest) => (random) => String.fromCodePoint(random.between(lowest, highest))
const among = (choices) => (random) => random.pick(choices)
const beside = (points) => (random) => String.fromCodePoint(random.pick(points) + random.between(-1, 1))

const CHARACTERS = [
  span(0x61, 0x7a),
  among('0123456789abcdefABCDEF'),
  among('/:@`Gg'),
  span(0x20, 0x7e),
  span(0, 0x7f),
  among(' +'),
  among('&='),
  among('%"\\'),
  among(['\n', '\r', '\r\n', '\t']),
  span(0x80, 0xff),
  span(0x100, 0x7ff),
  span(0x800, 0xd7ff),
  span(0xe000, 0xffff),
  span(0x10000, 0x10ffff),
  // Their low bytes are "%", "&", "+", "=", "4", "A" and LF.
  among('\u0125\u2526\u012b\u013d\u0134\u0141\u010a'),
  beside([0x7f, 0x9f, 0xff, 0x7ff, 0xd7fe, 0xe001, 0xfeff, 0xfffd, 0xffff, 0x10fffe]),
  beside([
    0xad, 0x34f, 0x61c, 0x1160, 0x17b5, 0x180b, 0x180f, 0x3164, 0xfe00, 0xfe0f, 0xffa0, 0xfff0, 0xfff8,
  ]),
  beside([0x1bca0, 0x1bca3, 0x1d173, 0x1d17a, 0xe0000, 0xe0100, 0xe01ef, 0xe0fff]),
  span(0x2009, 0x2071),
]

const STRAYS = ['%', '%%', '%4', '%g1', '%4g', '%/0', '%:0', '%0@', '%0`', '% 1', '%+1', '%u0041']
/** Cut short, overlong, surrogates, past U+10FFFF, and bytes that start nothing. */
const NOT_UTF8 = 'c3 e282 f09f f09f98 c080 c1bf e09fbf f08fbfbf eda080 edbfbf f4908080 f5808080 80 bf ff'
  .split(' ')
  .map((hex) => Buffer.from(hex, 'hex').toString('latin1'))

/** Makes the pieces of one input, in a style that is itself random. */
export class Writer {
  private readonly makers
  private readonly escaping: number
  private readonly lowerCase: number
  private readonly mixes: boolean

  constructor(
    private readonly random: Random,
    private readonly asBytes: boolean,
    escapes: boolean,
  ) {
    this.makers = [...random.some(CHARACTERS, 4), ...Array(random.pick([0, 0, 3, 40])).fill(CHARACTERS[0])]
    this.escaping = random.pick(escapes ? [0, 0.1, 0.5, 1] : [0, 0, 0, 0.2])
    this.lowerCase = random.pick([0, 0, 0.5, 1])
    this.mixes = asBytes && random.chance(0.2)
  }

  piece(): string {
    const { random } = this
    const character = random.pick(this.makers)(random)
    if (character === '%' || random.chance(this.escaping)) return this.escape(utf8(character))
    return this.asBytes ? utf8(character) : character
  }

  flaw(): string {
    const { random } = this
    const trail = random.list(0, 3, () => random.pick('\x80\x8f\x90\x9f\xa0\xbf')).join('')
    const bytes = random.chance(0.6) ? random.pick(NOT_UTF8) : span(0x80, 0xff)(random) + trail
    const raw = this.asBytes ? bytes : String.fromCharCode(random.pick([0xd800, 0xdbff, 0xdc00, 0xdfff]))
    return random.pick([random.pick(STRAYS), this.escape(bytes), raw])
  }

  /** Whole pieces, to `length` or a little more. */
  valid(length: number): string {
    let text = ''
    while (text.length < length) text += this.piece()
    return text
  }

  /** Valid text of exactly this length, made quickly. */
  filler(length: number): string {
    const block = this.valid(this.random.between(1, 80))
    return block.repeat(Math.floor(length / block.length)).padEnd(length, 'x')
  }

  text(length: number, flaws: number): string {
    let text = ''
    for (let left = flaws; left > 0; left--) {
      text += this.valid(this.random.between(0, Math.ceil(length / flaws))) + this.flaw()
    }
    return text + this.valid(this.random.chance(0.2) && flaws ? 0 : length - text.length)
  }

  /** Valid text that ends just short of a vector's edge, as it is written or once it is decoded. */
  upToVectorEdge(): string {
    const { random } = this
    const text = this.valid(random.between(0, 200))
    const bytes = this.asBytes ? text : utf8(text)
    const { length } = random.pick([text, bytes, bytes.replace(/%../g, '.')])
    return 'x'.repeat(-(length + random.between(0, 4)) & 15) + text
  }

  private escape(bytes: string): string {
    const { random } = this
    return bytes.replace(/./gs, (byte) => {
      if (this.mixes && byte > '\x7f' && random.chance(0.3)) return byte
      const escaped = percent(byte.charCodeAt(0))
      return random.chance(this.lowerCase) ? escaped.toLowerCase() : escaped
    })
  }
}

/** A length just short of a place where the code may change course. */
export function nearEdge(random: Random): number {
  const edge = random.pick([WINDOW, WINDOW, WINDOW * 2, Math.floor(WINDOW / 3), 2 ** random.between(8, 14)])
  return edge - random.between(0, 24)
}

export function randomText(random: Random, asBytes: boolean, escapes: boolean, longChance = 0.01): string {
  const writer = new Writer(random, asBytes, escapes)
  const flaws = random.pick([0, 0, 0, 0, 1, 1, 2, 8])
  if (random.chance(0.15)) {
    return (
      writer.upToVectorEdge() +
      (flaws ? writer.flaw() : writer.piece()) +
      writer.valid(random.pick([0, 0, 20]))
    )
  }
  if (random.chance(longChance * 10)) {
    // Kernels change their method after a run of plain text, or of escapes.
    const runs = random.list(2, 4, () => new Writer(random, asBytes, escapes).valid(random.between(0, 450)))
    return runs
      .toSpliced(random.between(0, runs.length), 0, writer.text(random.between(0, 6), flaws))
      .join('')
  }
  // Long enough to be mended in parts, with damage that is sparse or dense.
  if (random.chance(longChance * 2))
    return writer.text(random.between(250, 5000), random.pick([1, 2, 8, 100]))
  if (!random.chance(longChance)) return writer.text(random.between(0, random.pick([4, 20, 70, 300])), flaws)
  const middle = writer.text(random.between(0, 48), flaws)
  return (
    writer.filler(nearEdge(random)) + middle + (random.chance(0.2) ? writer.filler(nearEdge(random)) : '')
  )
}

export const asInput = (text: string, asBytes: boolean): Input => (asBytes ? { bytes: text } : { text })

/** Cuts anywhere: inside escapes, characters and surrogate pairs. Some parts are empty. */
export function randomParts(random: Random, text: string): string[] {
  const parts = []
  const most = random.pick([1, 3, 12, 50, text.length])
  for (let at = 0; at < text.length; at += parts.at(-1).length) {
    const leap = text.length - at > 400 && random.chance(0.5)
    parts.push(text.slice(at, at + (leap ? nearEdge(random) : random.between(0, most))))
  }
  return parts
}

const someAscii = (random: Random) =>
  random.list(0, 4, () => random.pick([span(0, 0x7f), among(' +/%4A\r\n')])(random)).join('')

const OPTIONS = {
  set: among(Object.keys(SETS)),
  keep: someAscii,
  escape: someAscii,
  hex: among(['upper', 'lower', 'lower']),
  invalid: among(['throw', 'replace', 'keep']),
  binary: among([false, false, true]),
}

/** Valid options for one direction. Any name that OPTIONS lacks is a switch. */
export function randomOptions(random: Random, decodes: boolean, extras: string[] = []) {
  if (random.chance(0.15)) return undefined
  const own = decodes ? ['display'] : ['escape', 'keepEscapes', 'hex']
  const options: Record<string, string | boolean> = {}
  for (const name of ['set', 'keep', 'plus', 'invalid', ...own, ...extras]) {
    if (random.chance(name === 'invalid' ? 0.5 : 0.25))
      options[name] = OPTIONS[name]?.(random) ?? random.chance(0.9)
  }
  if (options.display && options.invalid !== 'keep') delete options.invalid
  if (options.keep && !decodes) options.keep = String(options.keep).replaceAll('%', '')
  return options
}
