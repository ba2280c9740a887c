import fc from 'fast-check'
import { readData, readJson } from '../support/data.ts'

export const corpusUrls = () =>
  ['gov', 'wikipedia'].flatMap((name) => readData(`corpus/urls-${name}.txt`).trimEnd().split('\n'))

/** The web-platform-tests' URLs, as `{ input, base }`. */
export const wptUrls = () =>
  readJson('conformance/wpt/urltestdata.json').filter((entry) => typeof entry === 'object')

// biome-ignore format: grouped by kind
const STARTS = ['', '', '/', '//', 'http:', 'http://', 'HTTPS://', 'https://', 'file:', 'file://', 'app:', 'app://']
// biome-ignore format: grouped by kind
const PIECES = [
  ...'//\\\\??##@@::;&=[]..%% \t\n\0"\'<>^`{|+aB1', '..', '/../', '/./', 'h.example', '[::1]', ':80', ':0443', 'C|', 'C:',
  'http:', 'javascript:', '%2e', '%2F', '%41', '%68', '%25', '%32', '%C3%BC', '%c3', '%E2%80%AE', '%EF%BC%8F',
  'ü', 'ß', '中', '😀', '。', '／', '＂', '\u00ad', '\u00a0', '\u202e',
]

/** Strings made of the pieces that URL parsers treat specially. */
export const awkwardUrl = fc
  .tuple(
    fc.constantFrom('', '', '', ' ', '\t'),
    fc.constantFrom(...STARTS),
    fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }),
  )
  .map(([blank, start, pieces]) => blank + start + pieces.join(''))

export const WEB_BASES = [undefined, 'http://base.example/x/y/z?q', 'https://base.example/x/y/z?q']

/** What `URL` makes of a reference, or undefined if it refuses. */
export function parsed(text, base) {
  try {
    return new URL(text, base ?? undefined)
  } catch {
    return undefined
  }
}
