// Arrays that are not a plain Uint8Array with a buffer of its own give the right result, or a TypeError.
import { runInNewContext } from 'node:vm'
import { decodeColumn, decodeInto, encodeColumn, encodeInto } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { bytes, range, text, WINDOW } from '../support/helpers.ts'
import { BYTE_CALLS, flood, SIZES } from './calls.ts'

const foreign = runInNewContext('({ Uint8Array, Int32Array, BigInt64Array })')

/** Each of its methods and getters uses the engine first. */
function meddling(Base) {
  class Meddling extends Base {}
  const inherited = Object.getPrototypeOf(Base.prototype)
  for (const [name, { get, value }] of Object.entries(Object.getOwnPropertyDescriptors(inherited))) {
    if (name === 'constructor') continue
    function meddle(...args) {
      flood()
      return (get ?? value).apply(this, args)
    }
    Object.defineProperty(Meddling.prototype, name, get ? { get: meddle } : { value: meddle })
  }
  return Meddling
}

/** Each makes an array of a length. */
const KINDS = {
  'a view at an odd offset': (length) => new Uint8Array(length + 10).fill(0x25).subarray(3, 3 + length),
  'a pooled Buffer': (length) => Buffer.allocUnsafe(length),
  'a view of a SharedArrayBuffer': (length) => new Uint8Array(new SharedArrayBuffer(length + 9), 5, length),
  'a view of a resizable buffer': (length) =>
    new Uint8Array(new ArrayBuffer(length, { maxByteLength: length * 2 })),
  'an array of another realm': (length) => new foreign.Uint8Array(length),
  'a subclass that calls back into the package': (length) => new (meddling(Uint8Array))(length),
}

function filled(make, content) {
  const array = make(content.length)
  array.set(content)
  return array
}

function detach(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] })
  return array
}

function outOfBounds(content) {
  const buffer = new ArrayBuffer(content.length, { maxByteLength: content.length })
  const array = new Uint8Array(buffer, 0, content.length)
  buffer.resize(1)
  return array
}

const REFUSED = {
  'a detached array': detach,
  'a view of a buffer that has shrunk': outOfBounds,
  'an ArrayBuffer': (content) => content.buffer,
  'a list of numbers': (content) => [...content],
  'a Proxy': (content) => new Proxy(content, {}),
  'a look-alike': (content) => ({ ...content, length: content.length, [Symbol.toStringTag]: 'Uint8Array' }),
}

describe.each(BYTE_CALLS)('$name', ({ name, call, input, expected }) => {
  test.each(Object.keys(KINDS))('reads %s', async (kind) => {
    for (const size of SIZES) {
      const content = bytes(input(size))
      const source = filled(KINDS[kind], content)
      expect(await call(source, content.length)).toBe(expected(size))
      expect(Buffer.compare(source, content)).toBe(0)
    }
  })

  // Node's Writable checks and wraps a chunk before the package sees it.
  if (name.startsWith('create')) return

  // Both parsers take an ArrayBuffer, and parseForm reads any other iterable as pairs.
  const taken = name.startsWith('parseForm') ? ['an ArrayBuffer'] : []
  if (/^parseForm\b/.test(name)) taken.push('a list of numbers', 'a Proxy')

  test.each(Object.keys(REFUSED).filter((kind) => !taken.includes(kind)))('refuses %s', async (kind) => {
    const content = bytes(input(1))
    const { length } = content
    await expect(async () => call(REFUSED[kind](content), length)).rejects.toThrow(
      expect.objectContaining({ name: 'TypeError', message: expect.stringMatching(/Uint8Array|detached/) }),
    )
  })
})

describe.each([
  ['encodeInto', encodeInto, 'a é/', 'a%20%C3%A9%2F'],
  ['decodeInto', decodeInto, 'a%20%C3%A9%2F', 'a é/'],
])('%s', (_, convert, input, output) => {
  test.each(Object.keys(KINDS))('writes to %s', (kind) => {
    for (const size of SIZES) {
      const expected = bytes(output.repeat(size))
      const target = KINDS[kind](expected.length)
      expect(convert(bytes(input.repeat(size)), target).written).toBe(expected.length)
      expect(Buffer.compare(target, expected)).toBe(0)
    }
  })

  test.each(Object.keys(REFUSED))('refuses %s as its target', (kind) => {
    expect(() => convert(bytes(input), REFUSED[kind](new Uint8Array(40)))).toThrow(/^The target/)
  })

  test('refuses a source that a getter among the options detaches', () => {
    for (const option of ['plus', 'stream']) {
      const source = bytes(input)
      const options = Object.defineProperty({}, option, { get: () => void (source.length && detach(source)) })
      expect(() => convert(source, new Uint8Array(40), options)).toThrow(/detached/)
    }
  })

  const sameBuffer = (length) => Array(2).fill(new ArrayBuffer(length))
  /** As when a buffer goes to a worker and comes back. */
  function sameMemory(length) {
    const buffer = new SharedArrayBuffer(length)
    return [buffer, structuredClone(buffer)]
  }

  test.each([
    ['one buffer', sameBuffer],
    ['two SharedArrayBuffers over one memory', sameMemory],
  ])('with the source and the target in %s, any overlap is right or refused', (_, makeBuffers) => {
    for (const size of [3, WINDOW / 2]) {
      const [content, expected] = [bytes(input.repeat(size)), bytes(output.repeat(size))]
      const edges = [-expected.length, 0, content.length]
      const shifts = [...edges.flatMap((edge) => range(edge - 2, edge + 3)), -17, 17, content.length >> 1]
      for (const shift of shifts) {
        const start = expected.length + 20
        const [one, other] = makeBuffers(start * 2 + content.length)
        const source = new Uint8Array(one, start, content.length)
        const target = new Uint8Array(other, start + shift, expected.length)
        source.set(content)
        try {
          convert(source, target)
        } catch (error) {
          expect(`${error}`).toMatch(/^TypeError.*overlaps/)
          expect(shift > edges[0] && shift < edges[2], 'they do overlap').toBe(true)
          expect(Buffer.compare(source, content)).toBe(0)
          continue
        }
        expect(Buffer.compare(target, expected), `${size} copies, shifted by ${shift}`).toBe(0)
      }
    }
  })
})

describe.each([Int32Array, BigInt64Array])('offsets in a $name', (Offsets) => {
  const numbers = [0, 0, 1, 4, 5].map((offset) => (Offsets === Int32Array ? offset : BigInt(offset)))
  const columnWith = (offsets) => ({ values: bytes('a%20b'), offsets, length: 3 })

  test.each([
    ['at an offset', () => Offsets.from(numbers)],
    ['of another realm', () => foreign[Offsets.name].from(numbers)],
    ['that are shared', () => filled(() => new Offsets(new SharedArrayBuffer(80)), numbers)],
    ['that call back into the package', () => new (meddling(Offsets))(numbers)],
  ])('may be %s', (_, make) => {
    const { values, offsets } = decodeColumn(columnWith(make().subarray(1)))
    expect([text(values), ...offsets].join()).toBe('a b,0,1,2,3')
    expect(offsets).toBeInstanceOf(Offsets)
  })

  test('are refused once detached', () => {
    expect(() => encodeColumn(columnWith(detach(Offsets.from(numbers))))).toThrow(TypeError)
  })
})
