// Random files of each format. Each gives its `rows`, the `names` of fields to choose, and any `head` and `settings`.
import { fromUtf8, isUtf8 } from '../bytes.ts'
import type { Random } from '../random.ts'
import { LONG_NAME } from './jobs.ts'
import { escapeBytes } from './reference/values.ts'
import { nearly } from './values.ts'

/** `value()` makes what a command converts, and `request()` a request line. */
interface Makers {
  random: Random
  value(): string
  request(): string
  rowCount: number
}

const rowsOf = ({ random, rowCount }: Makers, make) => random.list(0, rowCount, make)

function lines(makers: Makers) {
  return { rows: rowsOf(makers, () => makers.value().replaceAll('\n', makers.random.pick(['', '\0']))) }
}

const COLUMNS = ['Link', 'id', 'when', 'path']

function table(makers: Makers, separator: string, write) {
  const { random, value } = makers
  const width = random.between(2, 4)
  const header = COLUMNS.slice(0, width)
  const title = random.pick([[], [], ['My report']])
  const byName = random.chance(0.6)
  const first = header.map(() => 'x')
  const cells = () =>
    random.list(random.chance(0.8) ? width : 0, random.chance(0.9) ? width : 6, () => write(value()))
  return {
    names: header.map((name, i) => (byName ? random.pick([name, name.toUpperCase()]) : `${i + 1}`)),
    settings: { separator, headerRow: byName ? title.length + 1 : undefined },
    head: [...(byName ? [...title, header.join(separator)] : []), first.join(separator)],
    rows: rowsOf(makers, () => cells().join(separator)),
    endings: ['\n', '\r\n', '\r'],
  }
}

function csv(makers: Makers) {
  const { random } = makers
  const separator = random.pick(',,,;\t|:')
  const quoting = random.pick([0, 0.2, 1])
  const space = () => (random.chance(0.05) ? ' ' : '')
  return table(makers, separator, (text) => {
    const needsQuotes = /^ *"|[\r\n]/.test(text) || text.includes(separator)
    return needsQuotes || random.chance(quoting)
      ? `${space()}"${text.replaceAll('"', '""')}"${space()}`
      : text
  })
}

function tsv(makers: Makers) {
  const separator = makers.random.pick('\t\t\t|,;')
  return table(makers, separator, (text) => text.replaceAll(separator, '').replace(/[\r\n]/g, ''))
}

const TIMES = ['[1 Jan:%41]', '[01/Jan/2026:09:00:00 +0000]', '[%41] [01/Jan/2026:09:00:00 +0000]']

const DIRECTIVES = [
  ['date', 'cs-uri-query', 'cs(Referer)', 'sc-status', 'cs(User-Agent)'],
  ['ts', 'uri', 'status_code', 'user_agent'],
  ['CS-URI-QUERY', 'time', 'uri'],
]

function log(makers: Makers) {
  const { random, value, request } = makers
  const asNginx = (byte) => escapeBytes(byte).replace('%', '\\x')
  const asApache = (byte) =>
    byte === '"' || byte === '\\'
      ? `\\${byte}`
      : ({ '\t': '\\t', '\n': '\\n' }[byte] ?? asNginx(byte).toLowerCase())
  const escaping = random.pick([/["\\\r\n]/g, /["\\]|[^ -~]/g])
  const quote = (text) => `"${text.replace(escaping, random.pick([asNginx, asApache]))}"`
  const word = () => value().replace(/^[#[]|[ \t\r\n"\\]/g, escapeBytes) || '-'
  const quoted = () => quote(random.chance(0.2) ? '-' : value())
  const asked = () => quote(random.chance(0.9) ? request() : 'PROBE')
  const combined = () =>
    `${word()} - - ${random.pick(TIMES)} ${asked()} 200 ${random.pick('5-')} ${quoted()} ${quoted()}`
  const layouts = [
    combined,
    () => `${combined()} ${quoted()}`,
    () => `"h.example" ${combined()}`,
    () => `[::1]:80 - "" [t] ${asked()} 404 0`,
    () => `[t] ${asked()} "200" "5"`,
    () => `[error] ${word()} request: ${asked()}, host: "h"`,
    () => `[t] ${asked()} 204 - 154 0 ${quoted()} ${quoted()}`,
    () => random.list(0, 6, () => random.pick([word, word, quoted])()).join(random.pick([' ', '   '])),
    () => random.list(1, 6, () => `x${value().replace(/[\t\r\n"]/g, '')}`).join('\t'),
  ]
  const comment = () => random.pick(['', '#Remark: "GET /%41?q=1" %41'])
  if (random.chance(0.6)) {
    const used = [combined, ...random.some(layouts, 2)]
    const names = ['request', 'request', 'request', 'referer', 'agent', 'time', 'status', '1', '2', '5']
    return { names, rows: rowsOf(makers, () => (random.chance(0.1) ? comment() : random.pick(used)())) }
  }

  const gap = random.pick(' \t')
  let width = 0
  function directive() {
    const names = random.pick(DIRECTIVES)
    width = names.length
    return random.chance(0.7) ? `#Fields: ${names.join(' ')}` : `#fields\t${names.join('\t')}`
  }
  const cell = () => (gap === ' ' ? random.pick([word, word, word, quoted])() : word().replaceAll('%20', ' '))
  const record = () => random.list(random.chance(0.9) ? width : 1, width, cell).join(gap)
  return {
    names: ['cs-uri-query', 'cs-uri-query', 'uri', 'referer', 'agent', 'time', 'status', '2'],
    head: ['#Version: 1.0', directive()],
    rows: rowsOf(makers, () => (random.chance(0.8) ? record() : random.pick([directive, comment])())),
  }
}

const LITERALS = ['null', 'true', 'false', '0', '-0', '1.50', '1E+2', '-7', '12345678901234567890']
const KEYS = ['url', 'url', 'url', 'id', 'id', 'a.url', 'URL', 'ur', 'urls', '\xc3\xa9', LONG_NAME]
const ODD_KEYS = ['', 'a]', 'a b&=', '__proto__', '7']

function json(makers: Makers) {
  const { random, value } = makers
  const blanks = random.pick([[''], [''], ['', ' '], ['', '\n', '\r\n  ', '\t']])
  const blank = () => random.pick(blanks)
  const asEscape = (unit) => (unit === '/' ? '\\/' : `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const string = (bytes) =>
    random.chance(0.15) && isUtf8(bytes)
      ? `"${fromUtf8(bytes).replace(/./gs, asEscape)}"`
      : JSON.stringify(bytes)
  const scalar = () => (random.chance(0.2) ? random.pick(LITERALS) : string(value()))
  const some = (make) => random.list(0, 4, () => blank() + make() + blank()).join(',') || blank()
  const list = (depth) => `[${some(() => node(depth))}]`
  function member(depth) {
    const isBranch = depth > 0 && random.chance(0.25)
    const key = isBranch && random.chance(0.9) ? 'a' : random.pick(random.chance(0.05) ? ODD_KEYS : KEYS)
    return `${string(nearly(random, key))}${blank()}:${blank()}${isBranch ? random.pick([list, object])(depth - 1) : scalar()}`
  }
  const object = (depth) => `{${some(() => member(depth))}}`
  const node = (depth) =>
    depth > 0 && random.chance(0.3) ? random.pick([list, object, object])(depth - 1) : scalar()
  function deep() {
    const depth = random.pick([32, 64, 1000]) + random.between(-2, 1)
    return `{"z":${'['.repeat(depth)}1${']'.repeat(depth)},"url":${scalar()}}`
  }
  const depth = random.pick([0, 1, 3, 3])
  const record = () => (random.chance(0.9) ? object(depth) : random.chance(0.1) ? deep() : node(2))
  return {
    names: ['url', 'url', 'url', 'id', 'a.url', 'a.*', 'a.0', 'a.*.url', '*.url', 'é', LONG_NAME],
    rows: rowsOf(makers, record),
    endings: ['\n', '\n', '\r\n', '\n\n', ' '],
  }
}

export const FORMATS = { lines, csv, tsv, log, json }
