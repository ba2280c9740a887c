import assert from 'node:assert/strict'
import { charset } from 'percent-codec/charset'
import { randomOptions, randomParts, randomText, Writer } from '../inputs.ts'
import { attempt, equalTo } from '../outcome.ts'
import * as reference from '../reference.ts'
import { decodeInCharset, encodeInCharset, escapeAll } from '../reference-charset.ts'

const strings = (call, convert) => ({
  generate: (random) => ({
    text: randomText(random, false, call === 'decode'),
    options: randomOptions(random, call === 'decode'),
  }),
  run: (codec, { text, options }) => attempt(() => codec[call](text, options)),
  judge: equalTo(({ text, options }) => convert(text, options)),
})

export const encode = strings('encode', reference.encode)
export const decode = strings('decode', reference.decode)

export const arrays = {
  generate(random) {
    const call = random.pick(['encode', 'decode'])
    const writer = new Writer(random, false, call === 'decode')
    const [count, longest] = random.pick([...Array(20).fill([8, 40]), [100, 40], [30, 2500], [1500, 30]])
    // Rows end between pieces, or anywhere: then only the rows together would be valid.
    const rows = random.chance(0.3)
      ? randomParts(random, randomText(random, false, call === 'decode'))
      : random.list(0, count, () => (random.chance(0.1) ? null : writer.valid(random.between(0, longest))))
    return { call, rows, options: randomOptions(random, call === 'decode') }
  },
  run: (codec, { call, rows, options }) => attempt(() => codec[`${call}All`](rows, options)),
  judge: equalTo(({ call, rows, options }) =>
    rows.map((text, row) => {
      try {
        return text === null ? null : reference[call](text, options)
      } catch (fault) {
        throw new reference.Fault(fault.code, fault.offset, { row })
      }
    }),
  ),
}

export const uriFunctions = {
  generate(random) {
    const call = random.pick(['encodeURIComponent', 'encodeURI', 'decodeURIComponent', 'decodeURI'])
    return { call, text: randomText(random, false, call.startsWith('decode'), 0.05) }
  },
  run: (codec, { call, text }) => attempt(() => codec[call](text)),
  judge: equalTo(({ call, text }) => globalThis[call](text)),
}

/** The text in each lane of a vector, after enough plain text to get past the path for short strings. */
function inEachLane(convert, text) {
  return Array.from({ length: 16 }, (_, lane) => attempt(() => convert(`${'x'.repeat(128 + lane)} ${text}`)))
}

export const lanes = {
  generate(random) {
    const call = random.pick(['encodeURIComponent', 'decodeURIComponent', 'decodeURIComponent'])
    const writer = new Writer(random, false, call.startsWith('decode'))
    const text = writer.valid(random.between(1, 20)) + (random.chance(0.3) ? writer.flaw() : '')
    return { call, text: text + writer.valid(random.pick([0, 0, 20])) }
  },
  run: (codec, { call, text }) => inEachLane(codec[call], text),
  judge: ({ call, text }, outcomes) => assert.deepEqual(outcomes, inEachLane(globalThis[call], text)),
}

export function randomLabel(random, options) {
  const labels = ['windows-1252', 'windows-1253', 'shift_jis', 'euc-jp', 'euc-kr', 'big5']
  // How much of a broken four-byte sequence stays as written is left open.
  return random.pick(options?.invalid === 'keep' || options?.display ? labels : [...labels, 'gbk', 'gb18030'])
}

/** Among them are characters with an ASCII trail byte, and ones that only some charsets have. */
const SAMPLES = [...'aZ09 +&#;%\\~\r\n\x1b\x7f\x85\xadé€¥αЯ中文丂功表ソｱ한\u200b\ufffd😀']

export const withCharset = (options) =>
  options?.charset ? { ...options, charset: charset(options.charset) } : options

/** Escaped text in a charset, where ASCII bytes may come bare, and a byte may be lost or wrong. */
export function legacyText(random, label, asBytes) {
  const [damage, bare] = [random.pick([0, 0, 0.05, 0.3]), random.pick([0, 0.5, 1])]
  return escapeAll(random.some(SAMPLES, 12).join(''), label).replace(/%(..)/g, (escaped, hex) => {
    const byte = String.fromCharCode(Number.parseInt(hex, 16))
    if (random.chance(damage)) return random.pick(['', '%', 'é', '%FF', '%81', '%8f', '%30'])
    return byte !== '%' && (asBytes || byte < '\x80') && random.chance(bare) ? byte : escaped
  })
}

export const charsets = {
  generate(random) {
    const shifts = random.chance(0.1)
    if (random.chance(0.4)) {
      const label = shifts ? 'iso-2022-jp' : randomLabel(random)
      const text = random.chance(0.5)
        ? random.some(SAMPLES, 12).join('')
        : randomText(random, false, false, 0)
      return { call: 'encode', text, options: { ...randomOptions(random, false), charset: label } }
    }
    const options = shifts ? { invalid: 'replace' } : randomOptions(random, true)
    const label = shifts ? 'iso-2022-jp' : randomLabel(random, options)
    return { call: 'decode', text: legacyText(random, label, false), options: { ...options, charset: label } }
  },
  run: (codec, { call, text, options }) => attempt(() => codec[call](text, withCharset(options))),
  judge: equalTo(({ call, text, options }) =>
    call === 'encode' ? encodeInCharset(text, options) : decodeInCharset(text, false, options),
  ),
}
