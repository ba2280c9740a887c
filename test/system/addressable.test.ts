// Every difference from Addressable's `normalize` must be one that docs/equivalents.md explains.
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
  '/a%2Bb%3A': (text) => text.replace(/%(?:2[146-9A-CF]|3[ABDF]|40)/g, decodeURIComponent),
  '/x²': (text) =>
    text.replace(/(?:%[89A-F].)+/g, (run) => encodeURI(decode(run, { invalid: 'keep' }).normalize('NFKC'))),
  'http://@h.example/?#': (text) =>
    text
      .replace(/\/\/:?@/, '//')
      .replace(/#$/, '')
      .replace(/\?(?=#|$)/, ''),
  'http://h.example./': inAuthority((authority) => authority.replace(/\.$/, '')),
  'ws://h.example:80': (text) =>
    text
      .replace(/^(ws:\/\/[^/]*):80\b|^(wss:\/\/[^/]*):443\b/, '$1$2')
      .replace(/^(?:wss?|file):\/\/[^/]*$/, '$&/'),
  'http://h.example:0/': inAuthority((authority) => authority.replace(/:0?$/, '')),
  'http://%41.example/': inAuthority((authority) => authority.toLowerCase()),
}

/** Each recognises an input on which the two follow different rules altogether. */
const EXEMPT = {
  '../a': (input) => /^(?:\w+:)?(?:\.|\w+\/\.\.)|^\/\/\/.*\/\.\./.test(input),
  'app://ñ/': (input) => /[^\0-\x7f]|%[89a-f]/i.test(AUTHORITY.exec(input)?.[0] ?? ''),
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
