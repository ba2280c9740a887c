// Writes results in place of the URLs of a text, so that the text keeps its shape.
import { escapeBytes } from './convert.ts'
import { followsQuote, MATES, PUNCTUATION, withoutPunctuation, wordEnd } from './extent.ts'
import { space } from './space.ts'
import { escapesOf, unspell } from './spellings.ts'
import { type InText, urlsIn } from './text.ts'

/** Before a version, only a control ends a target. */
export function withoutBreaks(result: string, url: InText): string {
  const signs = url.spelling === 'haproxy' ? '["\\\\#]' : '["\\\\]'
  const blanks = url.wordEnd ? `\\x1b|${space(false)}` : '[\\0-\\x1f]'
  return result.replace(new RegExp(`${signs}|${blanks}`, 'g'), escapeBytes)
}

function withoutMarks(result: string, url: InText): string {
  const { text } = url.line
  const line = { text: text.slice(0, url.at) + result + text.slice(url.end) }
  const word = wordEnd(line, url.at, followsQuote(url.line, url.at))
  if (!url.wordEnd || withoutPunctuation(line, url.at, word) === url.at + result.length) return result
  const opener = text[url.at - 1]
  const isMark = (byte, i) =>
    (MATES[opener] && [opener, MATES[opener]].includes(byte)) ||
    (i === result.length - 1 && PUNCTUATION.test(byte))
  return result.replace(/./gs, (byte, i) => (isMark(byte, i) ? escapeBytes(byte) : byte))
}

export function replaceUrls(text: string, isQuoted: boolean, change: (url: InText) => string): string {
  let [output, copied] = ['', 0]
  for (const url of urlsIn(text, isQuoted)) {
    const result = change(url)
    output +=
      text.slice(copied, url.start + url.at) + (result === url.written ? result : withoutMarks(result, url))
    copied = url.start + url.end
  }
  return output + text.slice(copied)
}

/** `change` gets each URL without the escapes of its text. Each `&` of a result is spelled as the URL's first was. */
export const mapUrls = (text: string, change: (url: string) => string) =>
  replaceUrls(text, false, (url) => {
    const { written, spelling } = url
    const value = unspell(written, spelling)
    const result = change(value)
    if (result === value) return written
    const escapes = ['markup', 'afterQuote'].includes(spelling) ? written.match(escapesOf(spelling)) : null
    const ampersand = escapes?.find((one) => unspell(one, spelling) === '&') ?? '&'
    return withoutBreaks(result, url).replaceAll('&', ampersand)
  })
