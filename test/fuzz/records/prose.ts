// Text with URLs in it, as bytes: what may stand before and after one, and what only looks like one.
import { utf8 } from '../bytes.ts'
import type { Random } from '../random.ts'
import { beside, METHODS, nearly } from './corners.ts'

const { raw } = String

const COLOURS = ['\x1b[0m', '\x1b[1;32m', '\x1b[m', '\x1b[2J', '\x1b', raw`\u001b[1;32m`, raw`\\u001b[0m`]
const IN_JSON =
  raw`\n \r \t \\n \\\n \u003c \u003E \u0020 \u3002 \u00A0 \u0041 \u00e9 \u0022 \u0027 \" \\" \\\" \x22 \f \ \\`.split(
    ' ',
  )
/** The first and the last of each range of white space. */
const SPACES = '\0\x1f<>\x7f\x80\xa0\u2000\u200a“”\u2028\u2029\u202f\u3000。〈】〔〛\ufeff！（），：；？｡､'
const MARKS = [
  ...'""\'`()[]{},;|=.:!?/&#-+a1',
  'key=',
  "it's",
  '%22',
  '%2522',
  '\xe3\x80',
  '\xc2',
  '\r',
  '\t',
]
const PAIRS = ['""', '""', "''", '``', '()', '[]', '{}', '<>', '><', ',,', ';;', '||', '  ', '  ', '( ', ' .']
const QUOTES = [raw`\"`, raw`\\\"`, raw`\u0022`, raw`\u0027`, raw`\\u0027`, raw`\x22`, raw`\x27`]

const STARTS =
  raw`http://h https://H.example:8/ a+b://u@h/ 1a://h/ ://h http:// http:/h http:\/\/h\/ http:\u002f\u002Fh /web/http://h/ / /p /p \/p p.php a/b`.split(
    ' ',
  )
const STEPS =
  raw`a a 1 / %41 %41 + %2B %20 %22 %27 %28 %29 %2C %2E %3C %5C %5D %0A %7C %23 %C3%A9 %EF%BC%8C %1B[0m % (a) [1] ;a=1 #f \ud83d\ude00 \ud83d #22 #C3#A9`.split(
    ' ',
  )
const AMPERSANDS = raw`& & & &amp; &#38; &#038; &#x26; &#038 &#39; \u0026 \\u0026amp;`.split(' ')
const QUERIES =
  raw`?q= ?q= ?a= ?= ?a ?a&q= ?a[]= ?%71= ?q\u003d ??q= =?c?B?q= =?c?q?a= ?c?Q?a= =?c?a?q=`.split(' ')

function mark(random: Random): string {
  if (random.chance(0.15)) return utf8(beside(random, SPACES))
  return random.pick(random.pick([MARKS, MARKS, MARKS, MARKS, COLOURS, IN_JSON]))
}

export function urlInText(random: Random): string {
  const steps = () =>
    random.list(0, 2, () => (random.chance(0.25) ? mark(random) : random.pick(STEPS))).join('')
  const more = random.list(0, 2, () => `${random.pick(AMPERSANDS)}${random.pick('qa')}=${steps()}`).join('')
  return random.pick(STARTS) + steps() + (random.chance(0.7) ? random.pick(QUERIES) + steps() + more : '')
}

function enclosed(random: Random, text: string): string {
  const [open, close] = random.chance(0.1) ? [0, 1].map(() => random.pick(QUOTES)) : random.pick(PAIRS)
  const attribute = random.chance(0.05) ? nearly(random, `a-1=${close}`, 0.3) : ''
  return open + text + (random.chance(0.3) ? mark(random) : '') + close + attribute
}

/** As morgan, Rails, Gin or Flask write it. */
export function looseRequest(random: Random, target: string): string {
  const colour = () => (random.chance(0.15) ? random.pick(COLOURS) : '')
  const quote = random.pick(['', '', '', '', '"', "'", ...QUOTES])
  const version = random.pick(['', '', ' HTTP/1.1', ' HTTP/1.1', ' HTTP/2x', ' 1.1', '" a" HTTP/1.1'])
  const method = nearly(random, random.pick(METHODS), 0.1)
  const gap = colour() + random.pick([' ', ' ', ' ', '   ', '\t', '']) + colour()
  return colour() + method + gap + quote + target + quote + version + colour()
}

export function prose(random: Random, url = () => urlInText(random)): string {
  const request = () => looseRequest(random, url())
  const piece = () => random.pick([url, url, url, request, () => mark(random), () => 'see'])()
  const word = () =>
    (random.chance(0.3) ? mark(random) : '') + (random.chance(0.6) ? enclosed(random, piece()) : piece())
  return random.list(1, 4, word).join(random.pick([' ', ' ', '']))
}
