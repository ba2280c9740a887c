// Puts a URL into a line as real files do. `«` and `»` only mark a place, so nothing here escapes them.
import type { Random } from '../random.ts'

export interface Wrapper {
  wrap: (url: string) => string
  /** The signs that a URL may hold as they are, without ending there. */
  raw: string
  /** The options that choose the field. Without them the line is text. */
  field?: object
  head?: string
  /** The URL is a request's target, so it has no fragment. */
  isTarget?: boolean
}

const hex = (character: string, digits: number) => character.charCodeAt(0).toString(16).padStart(digits, '0')
const units = (signs: RegExp) => (text: string) => text.replace(signs, (sign) => `\\u${hex(sign, 4)}`)
const asAscii = units(/[^ -~«»]/g)

export const JSON_WRITERS: Record<string, (text: string) => string> = {
  node: (text) => JSON.stringify(text),
  go: (text) => units(/[&<>]/g)(JSON.stringify(text)),
  gson: (text) => units(/[&<>=']/g)(JSON.stringify(text)),
  php: (text) => asAscii(JSON.stringify(text).replaceAll('/', '\\/')),
  python: (text) => asAscii(JSON.stringify(text)),
}

const asBytes = (signs: RegExp) => (text: string) =>
  text.replace(signs, (sign) => Buffer.from(sign).toString('hex').toUpperCase().replace(/../g, '\\x$&'))
const nginx = asBytes(/["\\]|[^ -~«»]/gu)
const apache = (text: string) => asBytes(/[^ -~«»]/gu)(text.replace(/["\\]/g, '\\$&'))
const cell = (text: string) => `"${text.replaceAll('"', '""')}"`

const access = (request: string, referer: string) =>
  `::1 - - [01/Jan/2026:09:00:00 +0000] "GET ${request} HTTP/1.1" 200 5 "${referer}" "Bot (a; b)"`

const ANYWHERE = '/:@*$é😀'
const IN_WORD = `${ANYWHERE}!,;|'()[]=?`
const IN_FIELD = `${IN_WORD} "<>\\`

const TEXTS: Wrapper[] = [
  { raw: IN_WORD, wrap: (url) => url },
  { raw: IN_WORD, wrap: (url) => `see ${url} for more` },
  { raw: IN_WORD, wrap: (url) => `one\t${url}\ttwo` },
  { raw: IN_WORD, wrap: (url) => `\x1b[1;32minfo\x1b[0m \x1b[4m${url}\x1b[0m done` },
  { raw: IN_WORD, wrap: (url) => `\x1b[0mGET ${url} \x1b[32m200\x1b[0m 3 ms`, isTarget: true },
  { raw: IN_WORD, wrap: (url) => `at=info path=${url} status=200` },
  { raw: IN_WORD, wrap: (url) => `at=info path="${url}" status=200` },
  { raw: IN_WORD, wrap: (url) => `<a href="${url.replaceAll('&', '&amp;')}">x</a>` },
  { raw: IN_WORD, wrap: (url) => `<loc>${url.replaceAll('&', '&#38;')}</loc>` },
  { raw: IN_WORD, wrap: (url) => `1,"${url}",x` },
  { raw: IN_WORD, wrap: (url) => `::1 - - [01/Jan/2026:09:00:00 +0000] "-" 400 0 "${nginx(url)}" "-"` },
  { raw: IN_WORD, wrap: (url) => access(nginx(url), '-'), isTarget: true },
  { raw: `${ANYWHERE}!,;|'=?`, wrap: (url) => `A [link](${url}), and more.` },
  { raw: `${ANYWHERE}!,;|'()=?`, wrap: (url) => `Try \`${url}\`.` },
  { raw: `${ANYWHERE}!;|'()=?`, wrap: (url) => `1,${url},x` },
  { raw: `${ANYWHERE}!,;|()=?`, wrap: (url) => `curl '${url}' -v` },
  { raw: IN_WORD, wrap: (url) => `请看，${url}。好` },
]

function inJson({ wrap, ...rest }: Wrapper, random: Random): Wrapper {
  const write = random.pick(Object.values(JSON_WRITERS))
  const [gap, ending] = [random.pick(['', ' ']), random.pick(['', '\n'])]
  return { ...rest, wrap: (url) => `{"m":${gap}${write(wrap(url) + ending)},${gap}"n":${gap}[1]}` }
}

export function randomText(random: Random): Wrapper {
  if (random.chance(0.1)) {
    const spell = random.pick([nginx, apache])
    return { raw: IN_FIELD, wrap: (url) => access(spell(url), '-'), isTarget: true }
  }
  let wrapper = random.pick(TEXTS)
  for (let layers = random.pick([0, 0, 1, 1, 2, 3]); layers > 0; layers--) wrapper = inJson(wrapper, random)
  return wrapper
}

export function randomField(random: Random): Wrapper {
  const write = random.pick(Object.values(JSON_WRITERS))
  const spell = random.pick([nginx, apache])
  const whole: Wrapper = { raw: IN_FIELD, wrap: (url) => url }
  const { raw, wrap, isTarget } = random.chance(0.3) ? random.pick(TEXTS) : whole
  const urls = wrap === whole.wrap ? undefined : true
  return random.pick<Wrapper>([
    { raw, isTarget, field: { csv: 'u', urls }, head: 'n,u,x\n', wrap: (url) => `1,${cell(wrap(url))},x` },
    { raw, isTarget, field: { json: 'a.u', urls }, wrap: (url) => `{"a":{"u":${write(wrap(url))}},"n":1}` },
    { raw, isTarget, field: { logfmt: 'u', urls }, wrap: (url) => `at=info u=${write(wrap(url))} n=1` },
    { raw: IN_FIELD, field: { tsv: 'u' }, head: 'n\tu\tx\n', wrap: (url) => `1\t${url}\tx` },
    { raw: IN_FIELD, field: { log: 'request' }, wrap: (url) => access(spell(url), '-'), isTarget: true },
    { raw: IN_WORD, field: { log: 'referer' }, wrap: (url) => access('/', spell(url)) },
  ])
}
