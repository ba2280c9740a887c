// What every runtime must get right. It imports nothing, so that any of them can run it as it is.

const utf8 = (text) => new TextEncoder().encode(text)
const fromUtf8 = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)

async function outcome(call) {
  try {
    return JSON.stringify(await call())
  } catch (error) {
    return JSON.stringify(error.code ? [error.code, error.offset] : `${error.name}`)
  }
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
  yield [
    () => collect(streamOf('a \ud83d', '\ude00').pipeThrough(new codec.EncodeStream())),
    'a%20%F0%9F%98%80',
  ]
  yield [() => collect(streamOf(utf8('%C'), '3%A9').pipeThrough(new codec.DecodeStream())), 'é']
  yield [() => parseForm('a=1&a=2&b=x+%E4%B8%AD%'), { a: ['1', '2'], b: 'x 中%' }]
  yield [() => parseForm('toString=1&constructor=2'), { toString: '1', constructor: '2' }]
  yield [() => parseForm(utf8('u[n]=é&t[]=x'), { nested: true }), { u: { n: 'é' }, t: ['x'] }]
  yield [() => codec.stringifyForm({ q: 'a b', t: ['x', 'é'] }), 'q=a+b&t=x&t=%C3%A9']
  yield [async () => (await codec.streamFormEntries(streamOf('a=%', '41&b')).next()).value, ['a', 'A']]
  yield [() => codec.url`/u/${'a/b'}?q=${'&'}`, '/u/a%2Fb?q=%26']
  yield [() => codec.encodeUrl('https://bücher.example/a b'), 'https://xn--bcher-kva.example/a%20b']
  yield [() => codec.normalizeUrl('HTTP://h.example:80/a/../%7e%2f'), 'http://h.example/~%2F']
  yield [() => codec.toIri('/Fran%C3%A7ois%2F'), '/François%2F']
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
  for (const length of [...Array(70).keys(), 255, 4097, 100_000]) {
    for (const alphabet of alphabets) {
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

/** The second loads the charset tables on first need. */
function* requests(codec) {
  const post = (body, parameters) =>
    new Request('http://localhost/', {
      method: 'POST',
      headers: { 'content-type': `application/x-www-form-urlencoded${parameters}` },
      body,
    })
  yield [() => codec.readForm(post('a=%C3%A9', '')), { a: 'é' }]
  yield [() => codec.readForm(post('a=%95%5C', '; charset=Shift_JIS')), { a: '表' }]
}

export async function conform(codec, { hasRequest = true } = {}) {
  const checks = [...examples(codec), ...comparisons(codec), ...(hasRequest ? requests(codec) : [])]
  const failures = []
  for (const [call, right] of checks) {
    const expected = typeof right === 'function' ? await outcome(right) : JSON.stringify(right)
    const actual = await outcome(call)
    if (actual !== expected)
      failures.push(`${call} gave ${actual?.slice(0, 80)}, not ${expected.slice(0, 80)}`)
  }
  return { engine: codec.engine(), checks: checks.length, failures: failures.slice(0, 5) }
}
