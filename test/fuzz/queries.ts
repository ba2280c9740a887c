// Random queries for the drop-ins, and the manual's differences from their originals as changes of spelling.
import { isUtf8 } from 'node:buffer'
import { percent, utf8 } from './bytes.ts'
import { nearEdge, Writer } from './inputs.ts'

const words = (text) => text.split(' ')

const ROOTS = words(
  'a a a b id 0 7 é %C3%A9 a+b ?a [a] [a]x a%252eb utf8 toString constructor __proto__ length',
)
const STEPS = [
  ...words('[] [] [0] [1] [2] [4] [30] [150] [99999999999] [b] [c] %5Bb%5D %5b%5d .b .0 [b.c]'),
  ...words('[>=] [a=b] %5B=%5D [toString] [__proto__] [ ]'),
]
const SCRAPS = words('a b 0 1 01 -1 . . [ ] [] [0] [a] %5B %5D valueOf')
/** Most of these change their meaning if they are decoded twice, or before the query is split. */
const PIECES = words(
  '1 2 x , %2C + %2B %26 %26admin%3D1 %3D = %25 %2541 %252B %5B %5D ] ]= ; %26%239786%3B %C3%A9 é %EF%BB%BF',
)
const SENTINELS = words('utf8=%E2%9C%93 utf8=%26%2310003%3B utf8=%e2%9c%93 utf8=x')

/** Names whose shapes collide, or now and then any brackets and dots. */
export function randomNames(random): string[] {
  const [roots, steps] = random.chance(0.25) ? [SCRAPS, SCRAPS] : [random.some(ROOTS, 4), STEPS]
  const rest = () => random.list(0, random.pick([0, 1, 2, 3, 7]), () => random.pick(steps)).join('')
  return random.list(0, random.pick([2, 6, 10]), () => random.pick(roots) + rest())
}

/** Each delimiter that is a pattern takes a semicolon. */
const joined = (fields: string[], delimiter) => fields.join(delimiter instanceof RegExp ? ';' : delimiter)

/** Queries with the same names and other values, as one client sends them. With `asBytes`, a character is a byte. */
export function randomQueries(random, count: number, asBytes: boolean, delimiter = '&'): string[] {
  const spell = asBytes ? utf8 : String
  const names = randomNames(random).map((name) => spell(name))
  const writer = new Writer(random, asBytes, true)
  const flaws = random.pick([0, 0, 0.2])

  function piece() {
    if (random.chance(flaws)) return writer.flaw()
    return random.chance(0.7) ? spell(random.pick(PIECES)) : writer.piece()
  }

  return random.list(count, count, () => {
    const fields = names.map((name) => {
      const written = random.chance(flaws / 4) ? name + writer.flaw() : name
      return random.chance(0.1) ? written : `${written}=${random.list(0, 4, piece).join('')}`
    })
    const insert = (field) => fields.splice(random.between(0, fields.length), 0, field)
    if (random.chance(0.2)) insert(random.pick(SENTINELS))
    if (random.chance(0.05)) insert(random.pick(['', '=', '=x']))
    if (random.chance(0.01)) insert(`long=${'x%26'.repeat(nearEdge(random) >> 2)}`)
    return (random.chance(0.02) ? spell('\ufeff') : '') + joined(fields, delimiter)
  })
}

/** A few of the options, each with one of its values. */
export function randomChoices(random, choices: Record<string, unknown[]>, most = 5) {
  const names = random.list(0, most, () => random.pick(Object.keys(choices)))
  return Object.fromEntries(names.map((name) => [name, random.pick(choices[name])]))
}

const escapeBytes = (bytes) => bytes.replace(/./gs, (byte) => percent(byte.charCodeAt(0)))

/** What may stand in a request line: everything else is escaped. */
export const asRequestTarget = (bytes: string) => bytes.replace(/[^!"$-~]/g, escapeBytes)

const RAW_CHARACTER =
  /[\xc0-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf7][\x80-\xbf]{3}|[\x80-\xff]/g
const TRAIL = '(?:%[89ab][\\da-f])'
const ESCAPED_CHARACTER = new RegExp(
  `%[cd][\\da-f]${TRAIL}|%e[\\da-f]${TRAIL}{2}|%f[0-7]${TRAIL}{3}|%[\\da-f]{2}|%`,
  'gi',
)

/** "Raw bytes that are not UTF-8" are written as escapes. */
export const withBadBytesEscaped = (bytes: string) =>
  bytes.replace(RAW_CHARACTER, (raw) => (isUtf8(Buffer.from(raw, 'latin1')) ? raw : escapeBytes(raw)))

/** "A bad escape" stays as written, and the rest is decoded. */
export function withBadEscapesKept(query: string): string {
  return query.replace(ESCAPED_CHARACTER, (escaped) => {
    const isSound = escaped !== '%' && isUtf8(Buffer.from(escaped.replaceAll('%', ''), 'hex'))
    return isSound ? escaped : escaped.replaceAll('%', '%25')
  })
}

/** "A raw `]=` in a value" is data. A name ends at its first `=`, or at the next `]=` if a bracket is open there. */
function withValueEscaped(field: string): string {
  const [first] = field.match(/^[^=]*=?/)
  const isOpen = first
    .match(/[[\]]|%5[BD]/gi)
    ?.at(-1)
    .match(/\[|B/i)
  const name = (isOpen && field.match(/^[^=]*=.*?(?:\]|%5D)=/is)?.[0]) || first
  return name + field.slice(name.length).replace(/(?<=\]|%5D)=/gi, '%3D')
}

function isLatin1(fields: string[], { charset, charsetSentinel }): boolean {
  const sentinel = charsetSentinel && fields.find((field) => field.startsWith('utf8='))?.toUpperCase()
  return sentinel === 'UTF8=%26%2310003%3B' || (charset === 'iso-8859-1' && sentinel !== 'UTF8=%E2%9C%93')
}

/** The spelling for which qs must give what the drop-in gives for `query`. Most queries are their own. */
export function spelledForQs(query: string, options = {}): string {
  const { delimiter = '&', ignoreQueryPrefix, parameterLimit } = options
  const spelled = joined(query.split(delimiter).map(withValueEscaped), delimiter)
  const read = (ignoreQueryPrefix ? query.replace(/^\?/, '') : query).split(delimiter)
  return isLatin1(read.slice(0, parameterLimit), options) ? spelled : withBadEscapesKept(spelled)
}
