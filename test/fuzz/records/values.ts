// Random values for fields, as bytes.
import { utf8 } from '../bytes.ts'
import { Writer } from '../inputs.ts'
import type { Random } from '../random.ts'
import { escapeAll } from '../reference-charset.ts'
import { formula, nearly, origin, requestLine, withMarkLost } from './corners.ts'
import { LONG_NAME, PARAMS } from './jobs.ts'
import { prose, urlInText } from './prose.ts'
import { escapeBytes } from './reference/values/convert.ts'

/** The kernels' memory grows at about these sizes. */
export const LONG = [64, 256, 640].map((size) => size * 1024)

const CELLS = ['+cmd|x', '-2+F(3)', '@SUM(A1)', '@me', '-item', '-1.5e+3', '+1 (555) 12-3']
const MARKS = ['\\N', '-', '#', '[', ']', '"', '\\', ',', ';', '|', ' ', '\t', '\n', '\r', '\0', '\b\v']
const BRACKETS = ['[a] b]', '[a]b c]', '[a b', '[a]', '[-]', '#a', '"a" b', '\\"']
/** URLs without a scheme or without a host, and what only looks like one. */
const BARE_URLS =
  'h.example:8080/p?q=1 h:123456?q=1 h:1#q 12:30 [::1]:80 [fF.:9]/p [1]/p n/a+b _~%@\xc3\xa9?q=+ mailto:a@h?q=1 dc:q=1 a=http://h/+ q=a?&a=1'.split(
    ' ',
  )
const WORDS = ['дом', '支付', 'ア表', 'café', '한']
const INDICES = ['1', '01', '4294967294', '4294967295']
const NAMES = [...PARAMS, LONG_NAME, ...INDICES, '', 'Q', '__proto__', 'a[b]', 'a[0]', 'a[][b]', 'a[']

export const asHexEscape = (byte: string) => escapeBytes(byte).replace('%', '\\x')

/** Makes the values of one input. Until one has been long, each is so by `longChance`. */
export class Values {
  private readonly writer: Writer
  private readonly flaws: number

  constructor(
    private readonly random: Random,
    private readonly options,
    private readonly escapes: boolean,
    private longChance: number,
    private readonly formulaChance: number,
  ) {
    this.writer = new Writer(random, true, escapes)
    this.flaws = random.pick([0, 0, 0.03, 0.2])
  }

  text(): string {
    const { random, options, writer } = this
    const charset = options.charset ?? options.fallbackCharset
    if (random.chance(this.longChance)) {
      this.longChance = 0
      return writer.filler((charset ? LONG[0] : random.pick(LONG)) + random.between(-40, 2000))
    }
    if (random.chance(0.12)) return this.spelled(random.pick(random.pick([CELLS, MARKS, MARKS, BRACKETS])))
    if (random.chance(this.formulaChance)) return this.spelled(formula(random))
    if (charset && random.chance(0.6)) {
      const word = random.pick(WORDS)
      return this.escapes ? this.again(escapeAll(word, random.pick([charset, charset, 'utf-8']))) : utf8(word)
    }
    const text = writer.text(random.between(0, random.pick([3, 10, 40])), Number(random.chance(this.flaws)))
    return this.again(random.chance(0.15) ? text + this.spelled(random.pick(MARKS)) + writer.valid(2) : text)
  }

  form(): string {
    const { random } = this
    const names = random.some(NAMES, 5)
    const pair = () => {
      const name = random.chance(0.1) ? this.text() : this.spelled(nearly(random, utf8(random.pick(names))))
      return name.replaceAll(' ', '+') + (random.chance(0.9) ? `=${this.text()}` : '')
    }
    return random.list(0, random.pick([2, 6, 6, 40]), pair).join(random.chance(0.9) ? '&' : '&&')
  }

  url(): string {
    const { random } = this
    const path = random.list(0, 2, () => `/${random.pick(['a', 'b;c=1', '%2F%25+', this.text()])}`).join('')
    const query = random.chance(0.8) ? `?${this.form()}` : ''
    const start = random.chance(0.6) ? origin(random) : ''
    return start + path + query + (random.chance(0.2) ? `#${this.text()}` : '')
  }

  request(): string {
    return requestLine(this.random, this.random.chance(0.9) ? this.url() : this.random.pick(['*', '', 'a b']))
  }

  prose(): string {
    return prose(this.random, () => (this.random.chance(0.1) ? this.url() : urlInText(this.random)))
  }

  /** Anything that `parse` may be given. */
  source(): string {
    const kinds = [this.form, this.form, this.url, this.url, this.request, this.logLine, this.text]
    if (this.random.chance(0.1))
      return nearly(this.random, this.random.pick(BARE_URLS)) + this.random.pick(['', ' a', '\t'])
    return this.random.chance(0.1) ? this.prose() : this.random.pick(kinds).call(this)
  }

  private logLine(): string {
    const { random } = this
    const time = withMarkLost(random, '[01/Jan/2026:09:00:00 +0000] ', 0.5)
    const start = random.pick(['::1 "h" [t] ', `::1 ${time}`, time, '', 'a, request: ', 'a='])
    const request = this.request().replace(/["\\]|(?<=\?)q/g, random.pick([escapeBytes, asHexEscape, '\\$&']))
    return `${start}"${request}"${random.pick([' 200 5 "/?q=no"', ' "GET /?q=2"', '', ', a', ';', '\r', '\n', 'x'])}`
  }

  /** With some or all of its bytes escaped. */
  private spelled(bytes: string): string {
    const chance = this.escapes ? this.random.pick([0, 0.3, 1]) : 0
    return this.again(bytes.replace(/./gs, (byte) => (this.random.chance(chance) ? escapeBytes(byte) : byte)))
  }

  /** Escaped once more for some of the passes of `--times`. */
  private again(bytes: string): string {
    const layers = this.random.between(0, Math.min(3, (this.options.times ?? 1) - 1))
    return bytes.replaceAll('%', `%${'25'.repeat(layers)}`)
  }
}
