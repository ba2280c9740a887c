// The URL tools beside what people use in their place, on real URLs and then on values of many sizes.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import encodeurl from 'encodeurl'
import * as wasm from 'percent-codec'
import * as pure from 'percent-codec/pure'
import { loadSamples, ownCopy } from './inputs.ts'
import { geometricMean, median, pass } from './measure.ts'
import { aimAt, detail, saveSection } from './report.ts'
import { maskWithUrl, withUrl } from './secrets.ts'
import { URLS } from './sweep/structured.ts'
import { callTable, sweepAll } from './sweep/table.ts'

const ROUNDS = 40

type Codec = typeof wasm
type Call = (text: string) => string

interface Contest {
  call: string
  input: string
  texts: string[]
  ours: (codec: Codec) => Call
  peer: string
  theirs: Call
  /** Brings both answers to one spelling, where the two calls may differ in it. */
  canonical?: Call
  target?: number
}

const CORPUS = fileURLToPath(new URL('../../shared/data/corpus/', import.meta.url))
const lines = (name: string) =>
  readFileSync(CORPUS + name, 'utf8')
    .trimEnd()
    .split('\n')

const decoded = (text: string) => wasm.decode(text, { invalid: 'replace' })
const destination = (text: string) => decoded(new URL(text).href)

const government = lines('urls-gov.txt')
const wikipedia = lines('urls-wikipedia.txt')
const escaped = wikipedia.filter((text) => text.includes('%') && wasm.encodeUrl(text) === text)
const unescaped = escaped.map((text) => wasm.decode(text, { invalid: 'keep', keep: '#/?[\\]^|' }))
const prose = lines('text-fr.txt')
const targets = lines('access.log').map((line) => line.split(' ')[6])
const longQueries = government.map(
  (text, index) => `${text}${text.includes('?') ? '&' : '?'}q=${prose[index % prose.length]}`,
)
const titles = wikipedia.flatMap((text) => /\/wiki\/([^#]+)/.exec(text)?.slice(1) ?? []).map(decoded)

const encodeUrlOn = (input: string, texts: string[]): Contest => ({
  call: 'encodeUrl',
  input,
  texts,
  ours: (codec) => codec.encodeUrl,
  peer: 'encodeurl',
  theirs: encodeurl,
  canonical: (text) => text.replace(/[[\\\]^|]/g, encodeURIComponent),
})

const normalizeUrlOn = (input: string, texts: string[]): Contest => ({
  call: 'normalizeUrl',
  input,
  texts,
  ours: (codec) => codec.normalizeUrl,
  peer: 'URL',
  theirs: (text) => new URL(text).href,
  canonical: destination,
})

/** `URL` writes these back as they are, so the answers can be compared. */
const isStable = (text: string) =>
  !text.includes('@') && text === withUrl(text, (query) => query.delete('no such name'))
const queries = government.filter(
  (text) =>
    /^[^#]*\?[^#]*=/.test(text) &&
    !/;|%3D/i.test(text) &&
    URL.canParse(text) &&
    isStable(text) &&
    wasm.redact(text) === maskWithUrl(text),
)
const withTokens = queries.map((text, index) =>
  text.replace(/(?=#|$)/, `&access_token=${(index * 2654435761).toString(36).repeat(3)}`),
)

const redactOn = (input: string, texts: string[]): Contest => ({
  call: 'redact',
  input,
  texts,
  ours: (codec) => (text) => codec.redact(text),
  peer: 'URL',
  theirs: maskWithUrl,
  target: 3,
})

const contests: Contest[] = [
  redactOn('US government URLs with a query', queries),
  redactOn('the same with a token', withTokens),
  {
    call: 'editQuery',
    input: 'US government URLs with a query',
    texts: queries,
    ours: (codec) => (text) => codec.editQuery(text, { set: { page: 2 } }),
    peer: 'URL',
    theirs: (text) => withUrl(text, (query) => query.set('page', '2')),
    target: 3,
  },
  encodeUrlOn('US government URLs', government),
  encodeUrlOn('Wikipedia URLs', wikipedia),
  encodeUrlOn('Wikipedia URLs, unescaped', unescaped),
  encodeUrlOn('request targets of a log', targets),
  encodeUrlOn(
    'a French sentence in the query',
    longQueries.filter((text) => !text.includes('#')),
  ),
  normalizeUrlOn('US government URLs', government),
  normalizeUrlOn('Wikipedia URLs', wikipedia),
  {
    call: 'toIri',
    input: 'Wikipedia URLs with escapes',
    // decodeURI throws on bytes that are not UTF-8, and garbles an escaped "%".
    texts: escaped.filter((text) => !/[%\ufffd]/.test(decoded(text))),
    ours: (codec) => codec.toIri,
    peer: 'decodeURI',
    theirs: decodeURI,
    canonical: decoded,
  },
  {
    call: 'url',
    input: 'Wikipedia titles, two a URL',
    texts: titles,
    ours:
      ({ url }) =>
      (title) =>
        url`https://h.example/wiki/${title}?from=${title}`,
    peer: 'encodeURIComponent',
    theirs: (title) =>
      `https://h.example/wiki/${encodeURIComponent(title)}?from=${encodeURIComponent(title)}`,
    canonical: decoded,
  },
]

/** Nanoseconds a call, for each call: the median of rounds in which they take turns. */
function race(calls: Call[], texts: string[]): number[] {
  const times = calls.map((): number[] => [])
  for (let round = 0; round < ROUNDS; round++) {
    calls.forEach((call, index) => {
      const start = performance.now()
      pass(texts, call)()
      times[index].push(((performance.now() - start) * 1e6) / texts.length)
    })
  }
  return times.map((rounds) => median(rounds))
}

assert.equal(wasm.engine().name, 'wasm')

const results = contests.map(
  ({ call, input, texts, ours, peer, theirs, target, canonical = (text) => text }) => {
    const inputs = texts.map(ownCopy)
    const calls = [ours(wasm), ours(pure)]
    for (const text of inputs) {
      for (const own of calls) assert.equal(canonical(own(text)), canonical(theirs(text)), `${call}: ${text}`)
    }
    const [onWasm, onJs, onPeer] = race([...calls, theirs], inputs)
    detail(
      `${call}, ${input}: ${onWasm.toFixed(0)} ns, ${onJs.toFixed(0)} without Wasm, against ${onPeer.toFixed(0)} ns`,
    )
    aimAt(`${call}, ${input}`, onPeer / onWasm, target)
    return { call, peer, ratio: onPeer / onWasm }
  },
)

const onRealUrls = results.map(({ call, peer, ratio }) => ({
  call: `\`${call}\``,
  peer: `\`${peer}\``,
  typical: geometricMean(results.filter((result) => result.call === call).map((result) => result.ratio)),
  worst: ratio,
  at: 'real URLs',
}))
const markdown = callTable([...onRealUrls, ...(await sweepAll(URLS, loadSamples(CORPUS)))])
console.log(markdown)
if (process.argv.includes('--save')) saveSection('urls', markdown)
