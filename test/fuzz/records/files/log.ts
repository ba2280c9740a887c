import { withMarkLost } from '../corners.ts'
import { looseRequest, urlInText } from '../prose.ts'
import { escapeBytes } from '../reference/values/convert.ts'
import { asHexEscape } from '../values.ts'
import { type Makers, rowsOf } from './makers.ts'

const HAPROXY_TIME = '[01/Jan/2026:09:00:00.123]'
const TIMES = [
  '[a:1] [1] [2:]',
  '[1 Jan:%41]',
  '[01/Jan/2026:09:00:00 +0000]',
  '[%41] [01/Jan/2026:09:00:00 +0000]',
]

/** Words that open a field and never close it, close one that is not open, or are nearly a number or an escape. */
const ODD_WORDS =
  String.raw`" "" "a a" "a", "a"; "a"b" [ ] [a a] [a]b [a]b] [a%5D%20b] [%20%5Da] [] - "-" -- 2x "7" \ a\%22 "\%5C" "\x4" "\xg1\f" "\b\v"`.split(
    ' ',
  )

const DIRECTIVES = [
  ['date', 'cs-uri-query', 'cs(Referer)', 'sc-status', 'cs(User-Agent)'],
  ['ts', 'uri', 'status_code', 'user_agent'],
  ['CS-URI-QUERY', 'time', 'uri'],
  ['x-edge-location', 'cs-uri-stem', 'cs-uri-query', 'cs(Referer)', 'cs(User-Agent)'],
]

export function log(makers: Makers) {
  const { random, value, request } = makers
  const asApache = (byte) =>
    byte === '"' || byte === '\\'
      ? `\\${byte}`
      : ({ '\t': '\\t', '\n': '\\n', '\r': '\\r', '\b': '\\b', '\v': '\\v' }[byte] ??
        asHexEscape(byte).toLowerCase())
  const escaping = random.pick([/["\\\r\n]/g, /["\\]|[^ -~]/g])
  const quote = (text) => `"${text.replace(escaping, random.pick([asHexEscape, asApache]))}"`
  const word = () => value().replace(/^[#[]|[ \t\r\n"\\]/g, escapeBytes) || '-'
  const quoted = () => quote(random.chance(0.2) ? '-' : value())
  const asked = () => quote(random.chance(0.9) ? request() : 'PROBE')
  const odd = () => random.pick(ODD_WORDS)
  const combined = () =>
    `${word()} - - ${withMarkLost(random, random.pick(TIMES), 0.2)} ${asked()} 200 ${random.pick('5-')} ${quoted()} ${quoted()}`
  const loose = () => looseRequest(random, urlInText(random)).replace('\r', '')
  const asHaproxy = (text) => text.replace(/["#]|[^ -~]/g, (byte) => escapeBytes(byte).replace('%', '#'))
  const status = () =>
    random.pick([' 200 5', ' 200 5 - "b"', ' \x1b[32m200\x1b[0m 5', ' for ::1', ' 200 5 "a" -', ' ', ''])
  const layouts = [
    combined,
    () => `${random.pick(['', 'Started ', '[1:2] ', `${HAPROXY_TIME} `, '{"log":"'])}${loose()}${status()}`,
    () => `${random.pick([...TIMES, 'x'])} "${loose()}"${status()}`,
    () =>
      `h[7]: ${withMarkLost(random, HAPROXY_TIME, 0.2)} 200 "${asHaproxy(request())}${random.pick(['"', '"', ''])}`,
    () =>
      `[t] "GET /?q=${'a" '.repeat(random.pick([1, 2, 16, 17]))}${random.pick(['200 ', '20 ', 'b '])}HTTP/1.1"${status()}`,
    () => `${combined()} ${quoted()}`,
    () => `"h.example" ${combined()}`,
    () => `[::1]:80 - "" [t] ${asked()} 404 0`,
    () => `[${word()}] [${word()}%20${word()}] ${asked()}`,
    () => `[t] ${asked()} "200" "5"`,
    () => `[error] ${word()} request: ${asked()}, host: "h"`,
    () => `[t] ${asked()} 204 - 154 0 ${quoted()} ${quoted()}`,
    () => random.list(0, 6, () => random.pick([word, word, quoted])()).join(random.pick([' ', '   '])),
    () => random.list(0, 6, () => random.pick([word, odd, odd, asked])()).join(random.pick('   \t')),
    () => combined().replace(/[^ ]+/g, (text) => (random.chance(0.15) ? random.pick([odd(), '']) : text)),
    () => random.list(1, 6, () => `x${value().replace(/[\t\r\n"]/g, '')}`).join('\t'),
  ]
  const comment = () => random.pick(['', '#Remark: "GET /%41?q=1" %41'])
  if (random.chance(0.6)) {
    const used = [combined, ...random.some(layouts, 3)]
    const names = ['request', 'request', 'request', 'referer', 'agent', 'time', 'status', '1', '2', '4', '5']
    return { names, rows: rowsOf(makers, () => (random.chance(0.1) ? comment() : random.pick(used)())) }
  }

  const gap = random.pick(' \t')
  let width = 0
  function directive() {
    const names = random.pick(DIRECTIVES)
    width = names.length
    return random.chance(0.7) ? `#Fields: ${names.join(' ')}` : `#fields\t${names.join('\t')}`
  }
  const cell = () =>
    gap === ' ' ? random.pick([word, word, word, quoted, odd])() : word().replaceAll('%20', ' ')
  const record = () => random.list(random.chance(0.9) ? width : 1, width, cell).join(gap)
  return {
    names: ['cs-uri-query', 'cs-uri-query', 'cs-uri-stem', 'uri', 'referer', 'agent', 'time', 'status', '2'],
    head: ['#Version: 1.0', directive()],
    rows: rowsOf(makers, () => (random.chance(0.8) ? record() : random.pick([directive, comment])())),
  }
}
