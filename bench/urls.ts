// The URL tools beside what people use in their place, on real URLs.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import encodeurl from 'encodeurl'
import * as wasm from 'percent-codec'
import * as pure from 'percent-codec/pure'
import { ownCopy } from './inputs.ts'
import { median, pass } from './measure.ts'
import { detail, range, saveSection, table } from './report.ts'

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
}

function lines(name: string): string[] {
  const file = new URL(`../../shared/data/corpus/${name}`, import.meta.url)
  return readFileSync(file, 'utf8').trimEnd().split('\n')
}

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
  peer: 'new URL(s).href',
  theirs: (text) => new URL(text).href,
  canonical: destination,
})

const contests: Contest[] = [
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

const results = contests.map(({ call, input, texts, ours, peer, theirs, canonical = (text) => text }) => {
  const inputs = texts.map(ownCopy)
  const calls = [ours(wasm), ours(pure)]
  for (const text of inputs) {
    for (const own of calls) assert.equal(canonical(own(text)), canonical(theirs(text)), `${call}: ${text}`)
  }
  const [onWasm, onJs, onPeer] = race([...calls, theirs], inputs)
  detail(`${call}, ${input}: ${onWasm.toFixed(0)} ns, against ${onPeer.toFixed(0)} ns`)
  return { call, peer, wasm: onPeer / onWasm, js: onPeer / onJs }
})

const rows = [...new Set(results.map(({ call }) => call))].map((call) => {
  const own = results.filter((result) => result.call === call)
  return [
    `\`${call}\``,
    `\`${own[0].peer}\``,
    range(own.map(({ wasm }) => wasm)),
    range(own.map(({ js }) => js)),
  ]
})
const markdown = table(['Call', 'Against', 'Speed', 'Without Wasm'], rows)
console.log(markdown)
if (process.argv.includes('--save')) saveSection('urls', markdown)
