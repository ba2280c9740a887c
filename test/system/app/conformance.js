// What every runtime must get right. It imports nothing, so that any of them can run it as it is.

// Not every runtime has TextEncoder and TextDecoder.
function utf8(text) {
  const binary = unescape(encodeURIComponent(text))
  const bytes = new Uint8Array(binary.length)
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at)
  return bytes
}

function fromUtf8(bytes) {
  let binary = ''
  for (let at = 0; at < bytes.length; at += 4096)
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 4096))
  return decodeURIComponent(escape(binary))
}

async function outcome(call) {
  try {
    return JSON.stringify(await call())
  } catch (error) {
    return JSON.stringify(error.code ? [error.code, error.offset] : `${error.name}`)
  }
}

async function listOf(iterable) {
  const items = []
  for await (const item of iterable) items.push(item)
  return items
}

async function collect(readable) {
  const bytes = []
  const reader = readable.getReader()
  for (let next = await reader.read(); !next.done; next = await reader.read()) bytes.push(...next.value)
  return fromUtf8(Uint8Array.from(bytes))
}

function streamOf(...chunks) {
  return new ReadableStream({
    pull: (controller) => (chunks.length > 0 ? controller.enqueue(chunks.shift()) : controller.close()),
  })
}

/** Pairs of a call and its right outcome. */
function* examples(codec) {
  const { decode, encode, parseForm } = codec
  yield [() => encode("l'été (1)/+"), 'l%27%C3%A9t%C3%A9%20%281%29%2F%2B']
  yield [() => encode('a b+c', { set: 'form' }), 'a+b%2Bc']
  yield [() => encode(`${'x'.repeat(99)}\ud83d`), ['LONE_SURROGATE', 99]]
  yield [() => decode('50%off'), ['STRAY_PERCENT', 2]]
  yield [() => decode(`\ufeff${'x'.repeat(99)}\ud83d%C3%A9`), `\ufeff${'x'.repeat(99)}\ud83dé`]
  yield [() => decode('%E9%20', { invalid: 'keep' }), '%E9 ']
  yield [() => decode('%C3%A9%0A%E2%80%AE', { display: true }), 'é%0A%E2%80%AE']
  yield [() => [...codec.decodeBytes(utf8('%FF%00a'))], [255, 0, 97]]
  yield [() => codec.encodeInto(utf8('a é'), new Uint8Array(6)), { read: 2, written: 4 }]
  const column = { values: utf8('a%20%C3%A9'), offsets: BigInt64Array.of(0n, 4n, 10n), length: 2 }
  yield [() => Array.from(codec.decodeColumn(column).offsets, Number), [0, 2, 4]]
  yield [() => parseForm('a=1&a=2&b=x+%E4%B8%AD%'), { a: ['1', '2'], b: 'x 中%' }]
  yield [() => parseForm('toString=1&constructor=2'), { toString: '1', constructor: '2' }]
  yield [() => parseForm(utf8('u[n]=é&t[]=x'), { nested: true }), { u: { n: 'é' }, t: ['x'] }]
  yield [() => codec.stringifyForm({ q: 'a b', t: ['x', 'é'] }), 'q=a+b&t=x&t=%C3%A9']
  const fields = (chunks, options) => listOf(codec.streamFormEntries(chunks, options))
  yield [
    () => fields(['a=%', '41é\ud83d', '\ude00&\ufeff']),
    [
      ['a', 'Aé😀'],
      ['\ufeff', ''],
    ],
  ]
  yield [() => fields(['a=\ud83d.'], { invalid: 'replace' }), [['a', '\ufffd.']]]
  yield [() => fields(['é=😀', '%zz'], { invalid: 'throw' }), ['STRAY_PERCENT', 4]]
  yield [() => codec.url`/u/${'a/b'}?q=${'&'}`, '/u/a%2Fb?q=%26']
  yield [() => codec.encodeUrl('https://bücher.example/a b'), 'https://xn--bcher-kva.example/a%20b']
  yield [() => codec.normalizeUrl('HTTP://h.example:80/a/../%7e%2f'), 'http://h.example/~%2F']
  yield [() => codec.toIri('/Fran%C3%A7ois%2F'), '/François%2F']
  // The longest makes the engine's memory grow.
  for (const text of ['a', 'é😀\ud800', 'é'.repeat(120_000)]) {
    const withSecret = (secret) => `${text} a://${secret}@h/?to=%2F%3Fsig%3D${secret}&b=${text}`
    yield [() => codec.redact(withSecret('x')), withSecret('REDACTED')]
    const edited = () =>
      codec.editQuery(`/?q=${text}%E9&gclid=1#f`, { dropTracking: true, set: { a: 'é' }, sort: true })
    yield [edited, `/?a=%C3%A9&q=${text}%E9#f`]
  }
  yield [() => codec.parseQuery('/p?a=%C3%A9#b=1'), { a: 'é' }]
}

function* webStreams(codec) {
  yield [
    () => collect(streamOf('a \ud83d', '\ude00').pipeThrough(new codec.EncodeStream())),
    'a%20%F0%9F%98%80',
  ]
  yield [() => collect(streamOf(utf8('%C'), '3%A9').pipeThrough(new codec.DecodeStream())), 'é']
  yield [async () => (await codec.streamFormEntries(streamOf('a=%', '41&b')).next()).value, ['a', 'A']]
}

/** Texts of many lengths, up to several windows, against the runtime's own built-ins. */
function* comparisons(codec) {
  let state = 1
  const below = (limit) => {
    state = (state * 48_271) % 0x7fffffff
    return state % limit
  }
  const alphabets = ['abcXYZ019', 'ab %+&=/?#\n', 'aé\x80ÿ ', 'яж ', '中文\ufeff\uffff', 'a é中😀'].map(
    (one) => [...one],
  )
  for (const length of [...Array(70).keys(), 255, 4097, 70_000]) {
    for (const alphabet of length > 4097 ? alphabets.slice(-2) : alphabets) {
      const text = Array.from({ length }, () => alphabet[below(alphabet.length)]).join('')
      const encoded = encodeURIComponent(text)
      const cut = encoded.slice(0, below(encoded.length + 1))
      yield [() => codec.encodeURIComponent(text), encoded]
      yield [() => codec.encodeURI(text), encodeURI(text)]
      yield [() => codec.decode(encoded), text]
      yield [() => codec.decodeURI(encoded), decodeURI(encoded)]
      yield [() => codec.decodeURIComponent(cut), () => decodeURIComponent(cut)]
      yield [() => fromUtf8(codec.encodeBytes(utf8(text), { set: 'component' })), encoded]
      yield [() => fromUtf8(codec.decodeBytes(utf8(encoded))), text]
      yield [() => codec.parseForm(`a=${encoded}&b`), { a: text, b: '' }]
    }
  }
}

/** `a=1`, compressed. */
const COMPRESSED = {
  gzip: [31, 139, 8, 0, 0, 0, 0, 0, 0, 3, 75, 180, 53, 4, 0, 129, 48, 98, 141, 3, 0, 0, 0],
  deflate: [120, 156, 75, 180, 53, 4, 0, 1, 209, 0, 208],
}

/** Those with a legacy charset load the tables on first need. */
function* requests({ readForm }, inflates) {
  const type = 'application/x-www-form-urlencoded'
  const post = (body, headers) =>
    new Request('http://localhost/', { method: 'POST', headers: { 'content-type': type, ...headers }, body })
  const labelled = (body, label) => readForm(post(body, { 'content-type': `${type}; charset=${label}` }))
  const refusal = (error) => [error.code, error.status]
  yield [() => readForm(post('a=%C3%A9&b=é')), { a: 'é', b: 'é' }]
  yield [() => readForm(post(Uint8Array.of(97, 61, 255))), { a: '%FF' }]
  yield [() => readForm(post(undefined)), {}]
  yield [() => readForm(post('a=123'), { maxBytes: 4 }).catch(refusal), ['TOO_LARGE', 413]]
  const once = post('a=1')
  yield [() => readForm(once), { a: '1' }]
  yield [() => readForm(once), 'TypeError']
  yield [() => labelled('a=%95%5C', 'Shift_JIS'), { a: '表' }]
  yield [() => labelled(Uint8Array.of(97, 61, 0x95, 0x5c), 'Shift_JIS'), { a: '表' }]
  yield [() => labelled('a=%C3%A9+5%', 'iso-8859-1'), { a: 'é 5%' }]
  yield [() => labelled('a=%80%E9', 'iso-8859-1'), { a: '€é' }]
  yield [() => readForm(post('a=%D6%D0&_charset_=gbk')), { a: '中', _charset_: 'gbk' }]
  for (const [coding, bytes] of Object.entries(COMPRESSED)) {
    const read = (sent) =>
      readForm(post(Uint8Array.from(sent), { 'content-encoding': coding })).catch(refusal)
    const unsupported = ['UNSUPPORTED', 415]
    yield [() => read(bytes), inflates ? { a: '1' } : unsupported]
    for (const cut of [2, 6])
      yield [() => read(bytes.slice(0, -cut)), inflates ? ['UNREADABLE_BODY', 400] : unsupported]
  }
}

/**
 * The checks of each other entry that needs no module of Node's, by its name after `percent-codec/`. Each gets that
 * entry and the main one. The tests import whatever is named here, on every runtime.
 */
export const PORTABLE = {
  *qs({ parse, stringify }) {
    for (const times of [1, 1000]) {
      const [value, query] = [
        { a: { b: ['é '.repeat(times)] } },
        `a%5Bb%5D%5B0%5D=${'%C3%A9%20'.repeat(times)}`,
      ]
      yield [() => parse(query), value]
      yield [() => stringify(value), query]
    }
  },
  *charset({ charset }, { decode, encode }) {
    for (const [label, text, escaped] of [
      ['Shift_JIS', '表 ', '%95%5C%20'],
      ['euc-jp', '日本', '%C6%FC%CB%DC'],
      ['gb18030', '中😀', '%D6%D0%949%FC6'],
      ['big5', '中文', '%A4%A4%A4%E5'],
      ['euc-kr', '갂', '%81A'],
      ['windows-1252', '€é', '%80%E9'],
      ['koi8-u', 'ў', '%AE'],
      ['gbk', 'plain', 'plain'],
    ]) {
      for (const times of [1, 1000]) {
        yield [() => encode(text.repeat(times), { charset: charset(label) }), escaped.repeat(times)]
        yield [() => decode(escaped.repeat(times), { charset: charset(label) }), text.repeat(times)]
      }
    }
  },
}

/** The same for those that do need one. */
export const ON_NODE = {
  *node({ createDecodeStream, createEncodeStream }) {
    const decoded = () => listOf(createDecodeStream({ csv: 'u' }).end('n,u\n1,%22%C3%A9\n'))
    yield [async () => (await decoded()).map(fromUtf8).join(''), 'n,u\n1,"""é"\n']
    const encoded = () => listOf(createEncodeStream().end('é '.repeat(1000)))
    yield [async () => (await encoded()).map(fromUtf8).join(''), '%C3%A9%20'.repeat(1000)]
  },
  *querystring({ parse, stringify }) {
    yield [() => parse(`a=${'%C3%A9+'.repeat(1000)}`), { a: 'é '.repeat(1000) }]
    yield [() => stringify({ a: 'é '.repeat(1000) }), `a=${'%C3%A9%20'.repeat(1000)}`]
  },
}

/** `entries` holds the other entries by name. The options name what a runtime lacks, so nothing is skipped unasked. */
export async function conform(
  codec,
  entries,
  { hasRequest = true, hasStreams = true, inflates = true } = {},
) {
  const checks = [
    ...examples(codec),
    ...comparisons(codec),
    ...(hasStreams ? webStreams(codec) : []),
    ...(hasRequest ? requests(codec, inflates) : []),
    ...Object.entries(entries).flatMap(([name, entry]) => [
      ...(PORTABLE[name] ?? ON_NODE[name])(entry, codec),
    ]),
  ]
  const failures = []
  for (const [call, right] of checks) {
    const expected = typeof right === 'function' ? await outcome(right) : JSON.stringify(right)
    const actual = await outcome(call)
    if (actual !== expected)
      failures.push(`${call} gave ${actual?.slice(0, 80)}, not ${expected.slice(0, 80)}`)
  }
  return { engine: codec.engine(), checks: checks.length, failures: failures.slice(0, 5) }
}
