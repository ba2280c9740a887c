// Text at the edges of the rules for requests, URLs and formulas, as bytes. Each piece is right or nearly so.
import { utf8 } from '../bytes.ts'
import type { Random } from '../random.ts'

/** The text, or by `chance` one that has a character changed, lost or added. */
export function nearly(random: Random, text: string, chance = 0.2): string {
  if (!random.chance(chance)) return text
  const at = random.between(0, text.length)
  const neighbour = String.fromCharCode(((text.charCodeAt(at) ^ random.pick([1, 0x20])) & 0x7f) | 0x20)
  return (
    text.slice(0, at) +
    random.pick(['z', neighbour, '', ...'0/:.@']) +
    text.slice(at + random.pick([0, 1, 1, 1]))
  )
}

/** The text, or by `chance` one in which a mark has become a letter. */
export function withMarkLost(random: Random, text: string, chance: number): string {
  const { index } = random.pick([...text.matchAll(/\W/g)])
  return random.chance(chance) ? `${text.slice(0, index)}z${text.slice(index + 1)}` : text
}

export const METHODS =
  'GET GET GET GET GET POST PUT HEAD PATCH TRACE DELETE OPTIONS CONNECT CONNECT CONNECTS CONNEXT VERSION-CONTROL get Az -A Z- '.split(
    ' ',
  )
const VERSIONS = ['1.1', '1.1', '1.0', '2', '2', '9.9', 'x.1', '/.0', '1.x', ':', '11', '1.1.1', '']

export function requestLine(random: Random, target: string): string {
  const gap = () => random.pick([' ', ' ', ' ', ' ', ' ', ' ', '  ', '', '\t'])
  const version = withMarkLost(random, nearly(random, ` HTTP/${random.pick(VERSIONS)}`, 0.1), 0.2)
  const ending = random.pick([' HTTP/1.1', version, version, gap() + version, '', ' '])
  return nearly(random, random.pick(METHODS), 0.1) + gap() + target + ending
}

const SCHEMES = 'http https HTTPS ws wss ftp File a+b-9 h.example mailto 9a z'.split(' ')
const USERS = ['', '', '', 'u@', 'u:p@', 'u@v:1@', 'u\\@', '[u@']
const HOSTS = ['h.example', 'Www.H.example', 'AZ%41\xc3\x89', '[::1]', '[::1', '[a]b[:]', 'h\\x', '']
const PORTS = ['', '', ':', ':8080', ':1:2']

export function origin(random: Random): string {
  const scheme = random.chance(0.75) ? `${nearly(random, random.pick(SCHEMES))}:` : ''
  const slashes = random.pick(['//', '//', '//', '//', '/', '', '///', '/\\'])
  return scheme + slashes + random.pick(USERS) + random.pick(HOSTS) + random.pick(PORTS)
}

/** One of the characters, or now and then the one before or after it. */
export function beside(random: Random, characters: string): string {
  return String.fromCharCode(
    Math.max(0, random.pick(characters).charCodeAt(0) + random.pick([0, 0, 0, 0, -1, 1])),
  )
}

const LEAD_INS = '\0\t\n\r  ""\ufeff\ufeff\ufeff\'\xa0'
const SIGNS = '==+++---@＝＋－＠'
const IN_AMOUNTS = '0011999 \t\r$(),-./\xa0\u2000\u200a\u202f\u3000¢¥֏৳฿\u20a0\u20cf\uffe0\uffe6'
const ENDINGS = '% %% e3 1e3 1E-09 1e+ 1e 1e3% 1e3x A1 ( | !'.split(' ')

export function formula(random: Random): string {
  const some = (most, characters) => random.list(0, most, () => beside(random, characters)).join('')
  return utf8(
    some(2, LEAD_INS) +
      beside(random, SIGNS) +
      some(random.pick([1, 4]), IN_AMOUNTS) +
      (random.chance(0.5) ? random.pick(ENDINGS) : ''),
  )
}
