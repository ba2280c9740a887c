// Where a word of a line starts and ends.
import { blanked, JSON_COLOUR, space } from './space.ts'

/** `isQuoted` is for a text that stands in a log's quotes itself. */
export interface Line {
  text: string
  isQuoted?: boolean
}

export const MATES = { '(': ')', '[': ']', '{': '}', "'": "'", '`': '`', ',': ',', ';': ';', '|': '|' }
export const PUNCTUATION = /[.,;:!?'()[\]{}]/

export const followsQuote = ({ text, isQuoted }: Line, at: number) =>
  isQuoted || text.slice(0, at).includes('"')

const isAlphanumeric = (character = '') => /[a-zA-Z\d]/.test(character)

/** The places before `to` at which a word may start, nearest first: after `=` or an opening mark, and last after a space. */
export function startsBefore(line: Line, from: number, to: number, afterQuote: boolean): number[] {
  const { text } = line
  const first =
    from +
    blanked(text.slice(from, to), `"|\\\\(?:u00|x)22|${JSON_COLOUR}|${space(afterQuote)}`).lastIndexOf(' ') +
    1
  const starts = []
  let depth = 0
  for (let at = to - 1; at >= first; at--) {
    const [quote] = /(?:'|\\+(?:u00|x)27)$/.exec(text.slice(from, at + 1)) ?? []
    const isApostrophe =
      quote && at - quote.length >= from && [text[at - quote.length], text[at + 1]].every(isAlphanumeric)
    if (text[at] === '=' || (depth === 0 && (MATES[text[at]] || quote) && !isApostrophe)) {
      starts.push(at + 1)
      depth = 0
    } else depth += Number(')]}'.includes(text[at])) - Number('([{'.includes(text[at]))
  }
  return [...starts, first]
}

/** JSON within JSON writes a quote with 1, 3 or 7 backslashes. Any others before it are data. */
const backslashesOfQuote = (count: number) => 2 ** /1*$/.exec(count.toString(2))[0].length - 1
/** And it writes any other escape with 1, 2 or 4. */
const backslashesOfEscape = (count: number) => 2 ** /0*$/.exec(count.toString(2))[0].length

/** Whether the word at `start` follows an escape such as `\u0022` or `\x27`, and one of the same quote closes it at `at`. */
function closesEscapedQuote(text: string, start: number, at: number): boolean {
  const [, unit] = /\\(?:u00|x)(2[27])$/.exec(text.slice(0, start)) ?? []
  const [, own, closer] = /^(\\+)(?:u00|x)(2[27])(?![a-zA-Z\d])/.exec(text.slice(at)) ?? []
  return unit !== undefined && closer === unit && backslashesOfEscape(own.length) === own.length
}

/** The end of the word at `start`, with the punctuation that follows it. */
export function wordEnd(line: Line, start: number, afterQuote = followsQuote(line, start)): number {
  const { text } = line
  const opener = text[start - 1]
  const mate = MATES[opener]
  const level =
    opener === '"' ? backslashesOfQuote(/\\*$/.exec(text.slice(0, start - 1))[0].length) : Infinity
  const tokens = new RegExp(`(?<blank>${space(afterQuote)})|\\\\*["'\`,;|()[\\]{}]|\\\\+`, 'g')
  let depth = 0
  for (const { 0: token, index, groups } of text.slice(start).matchAll(tokens)) {
    const count = /^\\*/.exec(token)[0].length
    const at = start + index + count
    const mark = token[count]
    const isBeforeAttribute = mark === opener && /^(["'])[a-zA-Z\d-]+=\\*\1/.test(text.slice(at))
    const isData = isAlphanumeric(text[at + 1]) && !',;|'.includes(mark) && !isBeforeAttribute
    if (groups.blank) return count > 0 ? at - backslashesOfEscape(count) : at
    if (closesEscapedQuote(text, start, start + index)) return start + index
    if (mark === '"' && !isData && backslashesOfQuote(count) <= level) return at - backslashesOfQuote(count)
    if (!mate || (mark !== mate && mark !== opener)) continue
    if (mark !== mate) depth++
    else if (depth > 0) depth--
    else if (!isData) return at
  }
  return text.length
}

function isEnclosed(text: string, start: number, end: number): boolean {
  const closers = { ...MATES, '"': '"', '<': '<>', '>': '<>' }[text[start - 1]] ?? ''
  return [...closers].includes(/[^\\]|$/.exec(text.slice(end))[0])
}

const countOf = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0

/** Where a word ends without what belongs to the sentence. */
export function withoutPunctuation({ text }: Line, start: number, end: number): number {
  if (isEnclosed(text, start, end) || closesEscapedQuote(text, start, end)) return end
  let word = text.slice(start, end)
  const closesBracket = () =>
    /[)\]}]/.test(word.at(-1)) && countOf(/[)\]}]/g, word) <= countOf(/[([{]/g, word)
  while (word.length > 1 && PUNCTUATION.test(word.at(-1)) && !closesBracket()) word = word.slice(0, -1)
  return start + word.length
}
