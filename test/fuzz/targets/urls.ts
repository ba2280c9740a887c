// The URL tools have no one right result to compare with, so their promises are checked against whatwg-url.
import assert from 'node:assert/strict'
import { parseURL, serializeHost } from 'whatwg-url'
import { randomText } from '../inputs.ts'
import { attempt } from '../outcome.ts'
import { decode, encode, findLoneSurrogate } from '../reference.ts'

const STARTS = [
  '',
  '',
  'http://',
  'HTTPS://h.example',
  'http:',
  '//',
  '/',
  'file://',
  'x:',
  'x://',
  'mailto:',
  'data:',
  ' Java\tScript:',
]
const TOKENS = [
  ...'/////\\\\??##@@::;;==&&[]..  \t\n\0|^%"\'<>+-',
  ...[
    '..',
    '/./',
    '/../',
    '%2e',
    '%2E%2e',
    '%2f',
    '%5C',
    '%25',
    '%41',
    '%7e',
    '%3a',
    '%40',
    '%C3%A9',
    '%E9',
    '%E2%80%AE',
  ],
  ...[
    'a',
    'B',
    'h.example',
    'bücher',
    '[::1]',
    '0x7F.1',
    ':80',
    ':0443',
    'C:',
    'http',
    '。',
    '／',
    '＠',
    '\xad',
    'ß',
    '😀',
  ],
]

function randomTail(random, most) {
  const tokens = random.some(TOKENS, 12)
  return random
    .list(0, most, () => (random.chance(0.03) ? randomText(random, false, true, 0) : random.pick(tokens)))
    .join('')
}

const BASES = ['https://base.example/dir/file', 'http://base.example/dir/file'].map((base) => parseURL(base))

const lenientBytes = (text) => encode(decode(text, { invalid: 'keep' }), { keepEscapes: true }).toUpperCase()

function origin({ scheme, host, port }) {
  return { scheme, host: host === null ? null : serializeHost(host), port }
}

const unescapeHtml = (html) =>
  html.replaceAll('&#39;', "'").replaceAll('&quot;', '"').replaceAll('&amp;', '&')

function runTools(codec, { text }) {
  assert.equal(codec.joinUrl(codec.splitUrl(text)), text)
  return attempt(() => {
    const [encoded, normal, iri] = [codec.encodeUrl(text), codec.normalizeUrl(text), codec.toIri(text)]
    assert.equal(codec.encodeUrl(encoded), encoded, 'encodeUrl is not idempotent')
    assert.equal(codec.normalizeUrl(normal), normal, 'normalizeUrl is not idempotent')
    return { encoded, normal, iri, href: attempt(() => codec.toHref(text)) }
  })
}

function judgeTools({ text }, { value, error }) {
  const lone = findLoneSurrogate(text)
  if (lone >= 0)
    return assert.deepEqual(error, { name: 'PercentError', code: 'LONE_SURROGATE', offset: lone })
  const { encoded, normal, iri, href } = value
  assert.doesNotMatch(encoded + normal, /[^!-~]|[<>]/)
  assert.doesNotMatch(iri, /[\s\p{Cc}\p{Bidi_Control}<>]/u)
  if (href.value !== undefined) {
    assert.doesNotMatch(href.value, /['"<>]|&(?!amp;|#39;|quot;)/)
    assert.equal(unescapeHtml(href.value), encoded)
  }

  for (const baseURL of BASES) {
    const [before, ...after] = [text, encoded, normal, iri].map((one) => parseURL(one, { baseURL }))
    const runsCode = [before, after[0]].some((one) =>
      ['javascript', 'vbscript', 'data'].includes(one?.scheme),
    )
    if (before || runsCode) assert.equal(href.error?.code, runsCode ? 'UNSAFE_VALUE' : undefined)
    // The platform's URL converts international hosts, and its tables may be older than those of whatwg-url.
    if (!before || !URL.canParse(text, 'https://base.example')) continue
    assert.deepEqual(after[0] && origin(after[0]), origin(before), 'encodeUrl changed the origin')
    for (const other of after) {
      assert.equal(other?.scheme, before.scheme)
      if (/^https?$/.test(before.scheme)) assert.deepEqual(origin(other), origin(before))
      if (/[\0- ]/.test(text)) continue
      for (const part of ['query', 'fragment']) {
        assert.equal(
          other[part] && lenientBytes(other[part]),
          before[part] && lenientBytes(before[part]),
          part,
        )
      }
    }
  }
}

export const urls = {
  casesPerRound: 5,
  generate: (random) => ({ text: random.pick(STARTS) + randomTail(random, 12) }),
  run: runTools,
  judge: judgeTools,
}

const LITERALS = [
  '',
  '/',
  '/',
  '/a/',
  '/.',
  '.',
  ';v=',
  '?q=',
  '&r=',
  '#',
  '-',
  ':',
  '@',
  '\\',
  '%2e',
  '%',
  '\t',
]

/** Where the values stand, as `URL` reads the text. */
function structure(text) {
  const parsed = parseURL(text, { baseURL: BASES[0] })
  if (!parsed) return null
  const { username, password, path, query, fragment } = parsed
  const segments = [path].flat().length
  return {
    ...origin(parsed),
    username,
    password,
    segments,
    fields: query?.split(/[&=]/).length,
    hasFragment: fragment !== null,
  }
}

export const templates = {
  casesPerRound: 5,
  generate: (random) => ({
    start: random.pick(['https://h.example/', 'https://h.example', '/', '/a/b/', '', '//', 'mailto:']),
    entries: random.list(1, 4, () => ({
      text: random.chance(0.4)
        ? random.pick(['', '.', '..', 'http', '2e'])
        : randomTail(random, 4).toWellFormed(),
      literal: random.pick(LITERALS),
    })),
  }),
  run: (codec, { start, entries }) =>
    attempt(() =>
      codec.url([start, ...entries.map(({ literal }) => literal)], ...entries.map(({ text }) => text)),
    ),
  judge({ start, entries }, { value, error }) {
    const fill = (write) => start + entries.map(({ text, literal }) => write(text) + literal).join('')
    const harmless =
      start.endsWith('/') &&
      start !== '//' &&
      entries.every(({ text, literal }) => /[^.]/.test(text) && literal !== '%')
    if (error)
      return assert.deepEqual({ code: error.code, harmless }, { code: 'UNSAFE_VALUE', harmless: false })
    assert.equal(value, fill(encode))
    assert.deepEqual(structure(value), structure(fill(() => 'x')), 'a value changed the structure')
  },
}
