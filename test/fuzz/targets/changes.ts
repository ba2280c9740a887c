// `redact` and `edit` on lines whose right result is known from how they were made.
import assert from 'node:assert/strict'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fromUtf8, percent, spell, utf8 } from '../bytes.ts'
import { randomParts } from '../inputs.ts'
import { Random } from '../random.ts'
import { atOnce, inParts, jobOf, throughFilter, throughStream } from '../records/run.ts'
import { compareBlocks } from './threads.ts'
import { randomField, randomText, type Wrapper } from './wrappers.ts'

/** What the command makes of some bytes. */
export async function commandOn({ command: parts }, command: string, settings: object, bytes: string) {
  const job = await jobOf(parts, { command, settings, options: {}, head: '', bytes, seed: 0 })
  const { output, error } = await throughFilter(parts, job, atOnce(bytes))
  return { output, error }
}

/** The same, but it must not matter how the input is cut, nor whether threads or a stream take it. */
export async function everyWay(codec, command: string, settings: object, bytes: string, seed: number) {
  const random = new Random(seed)
  const example = { command, settings, options: {}, head: '', bytes, seed, blockSize: 40, others: 2 }
  const job = await jobOf(codec.command, example)
  const { output, error, census } = await throughFilter(codec.command, job, atOnce(bytes))
  const cut = await throughFilter(codec.command, job, inParts(random, bytes))
  assert.deepEqual([cut.output, cut.error, cut.census], [output, error, census], 'the chunking matters')
  if (random.chance(0.05)) {
    const folder = mkdtempSync(join(tmpdir(), 'percent-codec-fuzz-'))
    await compareBlocks(codec.command, job, example, folder).finally(() =>
      rmSync(folder, { recursive: true }),
    )
  }
  if (!error) {
    const create = command === 'redact' ? codec.createRedactStream : codec.createEditStream
    const { items } = await throughStream(create(asOptions(settings)), randomParts(random, bytes))
    assert.equal(items.map(spell).join(''), output, 'the stream differs')
  }
  return { output, error }
}

/** The flag `--set` takes `NAME=VALUE`, and the option an object. */
function asOptions({ set, ...options }: { set?: string[] }) {
  const lists = {}
  for (const [, name, value] of (set ?? []).map((pair) => pair.match(/(.*?)=(.*)/s)))
    lists[name] = [...(lists[name] ?? []), value]
  return { ...options, set: set && lists }
}

const escaped = (text: string, raw = '') =>
  text.replace(/[^\w.~«»-]/gu, (sign) =>
    raw.includes(sign) ? sign : Array.from(Buffer.from(sign), percent).join(''),
  )

const SECRET_NAMES = [
  ...[
    'password',
    'access_token',
    'X-Amz-Signature',
    'JSESSIONID',
    'key',
    'api_key',
    'Sig',
    'sid',
    'pwd',
    'otp',
  ],
  ...['user[pass]', 'key[]', 'user%5Bpwd%5D', '%73ig'],
]
const OTHER_NAMES = ['q', 'page', 'author', 'monkey', 'design', 'a[b]', '%C3%A9', 'next']
const SIGNS = [...`aZ3d4025-_.&=#?;/:@%+ "'\\<>,|()[]!*$é😀\n`, '%26', '&amp;', '://']
const HOSTS = ['h.example', 'h.example:8080', '[::1]']

/** A URL in which each secret stands between `«` and `»`. */
function planted(random: Random, raw: string, depth: number, isTarget = false): string {
  const some = (signs: string) =>
    [...signs].filter((sign) => raw.includes(sign) && random.chance(0.5)).join('')
  const secret = (signs: string) =>
    `«S${escaped(random.list(0, 5, () => random.pick(SIGNS)).join(''), some(signs)).replace(/ $/, '+')}»`
  function pair(): string {
    if (random.chance(0.4)) return `${random.pick(SECRET_NAMES)}=${secret(raw)}`
    const name = random.pick(OTHER_NAMES)
    if (depth === 0 || random.chance(0.5))
      return random.pick([name, `${name}=`, `${name}=1`, `${name}=a+b%20%E9%`, `${name}=a%40b`, 'token='])
    // Encoders differ in what they leave as it is.
    const inner = planted(random, "!*'(),", depth - 1)
    const nested = escaped(inner, random.pick(['', '/', ':@']) + some("!*'()"))
    return `${name}=${random.chance(0.2) ? nested.replace(/%../g, (hex) => hex.toLowerCase()) : nested}`
  }
  const user = random.pick(['ann', 'x-access-token', ''])
  const userinfo = random.chance(0.3) ? `«${user}:${secret('=!*$@').slice(1)}@` : ''
  const origin = random.chance(0.6)
    ? `${random.pick(['https', 'redis'])}://${userinfo}${random.pick(HOSTS)}`
    : ''
  const session = raw.includes(';') && random.chance(0.1) ? `;jsessionid=${secret('')}` : ''
  const fragment = !isTarget && random.chance(0.2) ? `#${random.pick(['top', pair()])}` : ''
  const query = [`${random.pick(OTHER_NAMES)}=1`, ...random.list(1, 4, pair)].slice(random.between(0, 1))
  if (!query[0].includes('=')) query[0] += '=1'
  return `${origin}/${random.pick(['', 'a/b.c'])}${session}?${query.join('&')}${fragment}`
}

function randomLines(random: Random, line: (wrapper: Wrapper) => unknown) {
  const wrapper = random.chance(0.4) ? randomField(random) : undefined
  return {
    field: wrapper?.field,
    head: wrapper?.head ?? '',
    rows: random.list(1, 4, () => line(wrapper ?? randomText(random))),
    ending: random.pick(['\n', '\r\n']),
    seed: random.between(0, 2 ** 30),
  }
}

const fileOf = ({ head, ending }, lines: string[]) => head + lines.map((line) => line + ending).join('')
const unmarked = (text: string) => text.replace(/[«»]/g, '')
const masked = (text: string, mask: string) => text.replace(/«.*?»/gs, mask)

/** The values in the rows that `extract` has written, other than empty ones. */
export const valuesIn = (rows: string): string[] =>
  rows
    .split('\n')
    .filter(Boolean)
    .flatMap((row) => Object.values<string>(JSON.parse(row)).flat())
    .filter(Boolean)

export const secrets = {
  needs: 'command',
  casesPerRound: 3,
  generate: (random: Random) => ({
    ...randomLines(random, ({ wrap, raw, isTarget }) =>
      wrap(planted(random, raw, random.between(0, 3), isTarget)),
    ),
    mask: random.pick(['REDACTED', 'x', '-']),
    name: decodeURIComponent(random.pick(SECRET_NAMES)),
  }),
  async run(codec, example) {
    const { field, mask, name, seed } = example
    const text = unmarked(fileOf(example, example.rows))
    const settings = { ...field, mask }
    const { output, error } = await everyWay(codec, 'redact', settings, utf8(text), seed)
    const reading = { ...(field ?? { urls: true }), param: name }
    return {
      error,
      output: fromUtf8(output),
      called: field ? fromUtf8(output) : codec.redact(text, { mask }),
      again: fromUtf8((await commandOn(codec, 'redact', settings, output)).output),
      extracted: await commandOn(codec, 'extract', reading, output),
    }
  },
  judge(example, { extracted, ...outcome }) {
    const output = masked(fileOf(example, example.rows), example.mask)
    assert.deepEqual(outcome, { error: undefined, output, called: output, again: output })
    assert.equal(extracted.error, undefined)
    assert.deepEqual(
      valuesIn(extracted.output).filter((value) => value !== example.mask),
      [],
    )
  },
}

const NAMES = [
  'a',
  'b',
  'ab',
  'A',
  '%61',
  'a[x]',
  'a%5B%5D',
  'a+b',
  'a%20b',
  '%C3%A9',
  '%E9',
  'utm_x',
  'gclid',
]
const PATTERNS = ['a', 'b', 'a*', '*b', 'a b', 'é', 'a[x]', '*', 'none']

const nameOf = (pair: string) => unescape(pair.split('=')[0].replaceAll('+', ' '))

function matches(patterns: string[], pair: string): boolean {
  const sources = patterns.map((pattern) => utf8(pattern).replace(/[[\]]/g, '\\$&').replaceAll('*', '.*'))
  return [nameOf(pair), nameOf(pair).split('[')[0]].some((name) =>
    RegExp(`^(${sources.join('|')})$`).test(name),
  )
}

/** The edit, on a plain list of pairs. */
function edited(pairs: string[], { drop, only, dropTracking, set, sort }): string[] {
  let list = pairs
    .filter((pair) => !drop || !matches(drop, pair))
    .filter((pair) => !only || matches(only, pair))
    .filter((pair) => !dropTracking || !matches(['utm_*', 'gclid'], pair))
  for (const [name, values] of Object.entries<string[]>(asOptions({ set }).set ?? {})) {
    const first = list.findIndex((pair) => nameOf(pair) === utf8(name))
    const added = values.map((value) => `${escaped(name)}=${escaped(value)}`)
    list = list.filter((pair) => nameOf(pair) !== utf8(name))
    list.splice(first < 0 ? list.length : first, 0, ...added)
  }
  const order = (a: string, b: string) => Number(nameOf(a) > nameOf(b)) - Number(nameOf(a) < nameOf(b))
  return sort ? list.sort(order) : list
}

function generateEdit(random: Random) {
  const maybe = (value: unknown) => (random.chance(0.3) ? value : undefined)
  const changes = {
    drop: maybe(random.some(PATTERNS, 2)),
    only: maybe(random.some(PATTERNS, 3)),
    dropTracking: maybe(true),
    set: maybe(random.some(['a=1', 'a=', 'b=x y&é', 'a b=/', 'é=2', 'new=%'], 3)),
    sort: maybe(true),
  }
  if (!Object.values(changes).some(Boolean)) changes.drop = ['none']
  const lines = randomLines(random, ({ wrap, raw, isTarget }) => {
    const value = () => `${escaped(random.list(0, 3, () => random.pick(SIGNS)).join(''), raw)}%E9z`
    const pairs = random.list(
      0,
      6,
      () => random.pick(NAMES) + random.pick(['=', `=${value()}`, `=${value()}`]),
    )
    const fragment = !isTarget && random.chance(0.3) ? '#f?a=1&b=2' : ''
    const urlOf = (list: string[]) =>
      `https://h.example/p${list.length > 0 ? '?' : ''}${list.join('&')}${fragment}`
    const urls = [pairs, edited(pairs, changes)].map(urlOf)
    return { pairs, urls, lines: urls.map(wrap) }
  })
  return { ...lines, changes }
}

export const edits = {
  needs: 'command',
  casesPerRound: 3,
  generate: generateEdit,
  async run(codec, example) {
    const { field = { urls: true }, changes, rows, seed } = example
    const input = fileOf(
      example,
      rows.map(({ lines }) => lines[0]),
    )
    const { output, error } = await everyWay(codec, 'edit', { ...field, ...changes }, utf8(input), seed)
    return {
      error,
      output: fromUtf8(output),
      called: rows.map(({ urls }) => codec.editQuery(urls[0], asOptions(changes))),
      parsed: rows.map(({ urls }) => ({ ...codec.parseQuery(urls[0]) })),
      forms: rows.map(({ pairs }) => ({ ...codec.parseForm(pairs.join('&')) })),
    }
  },
  judge({ rows, changes, ...example }, { error, output, called, parsed, forms }) {
    // What an edit adds need not be spelled as the file's writer would spell it.
    const plain = (text: string) =>
      changes.set ? text.replace(/\\+u003d/g, '=').replace(/(&|\\+u0026)(amp;|#38;)?/g, '&') : text
    assert.equal(error, undefined)
    assert.equal(
      plain(output),
      plain(
        fileOf(
          example,
          rows.map(({ lines }) => lines[1]),
        ),
      ),
    )
    assert.deepEqual(
      called,
      rows.map(({ urls }) => urls[1]),
    )
    assert.deepEqual(parsed, forms)
  },
}
