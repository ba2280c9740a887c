// Every difference from Addressable's `normalize` must be one that docs/equivalents.md shows.
// The numbers in comments are sections of RFC 3986.
import { execFileSync } from 'node:child_process'
import { decode, normalizeUrl } from 'percent-codec'
import { expect, test } from 'vitest'
import { dataTest } from '../support/data.ts'
import { documentedRows } from '../url/documented.ts'
import { corpusUrls, wptUrls } from '../url/inputs.ts'

const PROGRAM = `
  results = JSON.parse(STDIN.read).map { |s| Addressable::URI.parse(s).normalize.to_s rescue nil }
  puts JSON.generate(results)`

/** Null where Addressable refuses the input. */
function addressable(inputs) {
  const options = { input: JSON.stringify(inputs), maxBuffer: 2 ** 26 }
  return JSON.parse(execFileSync('ruby', ['-EUTF-8', '-rjson', '-raddressable', '-e', PROGRAM], options))
}

const AUTHORITY = /^(?:[a-z][a-z\d+.-]*:)?\/\/[^/?#]*/i
const inAuthority = (change) => (text) => text.replace(AUTHORITY, change)

/** Keyed by the example in the page's table. Each erases one kind of difference from both results. */
const ERASERS = {
  // A reserved character and its escape are not equivalent (2.2).
  '/a%2Bb%3A': (text) => text.replace(/%(?:2[146-9A-CF]|3[ABDF]|40)/g, decodeURIComponent),
  // Addressable applies NFKC, which is not among the normalizations (6.2.2).
  '/x²': (text) =>
    text.replace(/(?:%[89A-F].)+/g, (run) => encodeURI(decode(run, { invalid: 'keep' }).normalize('NFKC'))),
  // The delimiter of an empty part stays (6.2.3).
  'http://@h.example/?#': (text) =>
    text
      .replace(/\/\/:?@/, '//')
      .replace(/#$/, '')
      .replace(/\?(?=#|$)/, ''),
  // The last dot marks a complete domain name (3.2.2).
  'http://h.example./': inAuthority((authority) => authority.replace(/\.$/, '')),
  // The scheme sets the default port and path (6.2.3).
  'ws://h.example:80': (text) =>
    text
      .replace(/^(ws:\/\/[^/]*):80\b|^(wss:\/\/[^/]*):443\b/, '$1$2')
      .replace(/^(?:wss?|file):\/\/[^/]*$/, '$&/'),
  // Only the scheme's default port is dropped (6.2.3).
  'http://h.example:0/': inAuthority((authority) => authority.replace(/:0?$/, '')),
  // A host is lower case (6.2.2.1).
  'http://%41.example/': inAuthority((authority) => authority.toLowerCase()),
}

/** Each recognises an input on which the two follow different rules altogether. */
const EXEMPT = {
  // Only a base can resolve the dots of a relative path (5.2).
  '../a': (input) => /^(?:\w+:)?(?:\.|\w+\/\.\.)|^\/\/\/.*\/\.\./.test(input),
  // Punycode is only for DNS names (3.2.2), and we use the conversion in `URL`.
  'app://ñ/': (input) => /[^\0-\x7f]|%[89a-f]/i.test(AUTHORITY.exec(input)?.[0] ?? ''),
  // Text with blanks, backslashes or a malformed host is not a URI (appendix A), so we keep the host that `URL`
  // sees.
  'http:\\\\h.example': (input) =>
    /[\0- \\]/.test(input) ||
    /^http:\[|\/\/[^/[]*(?:\]|%5[BD])|\/\/[^/]*\||^http:\/\/@\//.test(input) ||
    // Under NFKC, Addressable makes ".." of this.
    input.includes('/‥/'),
}

function unexplained(inputs, exemptions) {
  const erase = (text) => Object.values(ERASERS).reduce((result, eraser) => eraser(result), text)
  return addressable(inputs)
    .map((theirs, i) => ({ input: inputs[i], ours: normalizeUrl(inputs[i]), theirs }))
    .filter(({ ours, theirs }) => theirs === null || erase(ours) !== erase(theirs))
    .filter(({ input }) => !exemptions.some((isExempt) => isExempt(input)))
}

test('the page shows what both really give, for each kind of difference', () => {
  const rows = documentedRows("Addressable's normalize")
  const inputs = rows.map(([input]) => input)
  expect(inputs).toEqual([...Object.keys(ERASERS), ...Object.keys(EXEMPT)])
  expect(inputs.map(normalizeUrl)).toEqual(rows.map((row) => row[1]))
  expect(addressable(inputs)).toEqual(rows.map((row) => row[2]))
})

dataTest('real URLs need no exemption', () => {
  expect(unexplained(corpusUrls(), [])).toEqual([])
})

dataTest('the web-platform-tests, where Addressable takes them', () => {
  const inputs = wptUrls().map(({ input }) => input)
  const differences = unexplained(inputs, Object.values(EXEMPT))
  expect(differences.filter(({ theirs }) => theirs !== null)).toEqual([])
  expect(differences.length).toBeLessThan(inputs.length / 10)
})
