// That the vector kernels do the work. One that declined everything would pass every other test.
import * as codec from 'percent-codec'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { bytes, range, WINDOW } from '../support/helpers.ts'

const counts = vi.hoisted(() => ({ scalarCalls: 0, scalarBytes: 0, unknownNames: 0 }))

vi.mock('../../src/engine/core/js.ts', async (original) => {
  const { scalarKernels } = await original()
  const counted = ([name, kernel]) => [
    name,
    (...args) => {
      counts.scalarCalls++
      counts.scalarBytes += name === 'convert' ? args[1] - args[0] : (args[0].length ?? args[0])
      return kernel(...args)
    },
  ]
  return { scalarKernels: (memory) => Object.fromEntries(Object.entries(scalarKernels(memory)).map(counted)) }
})

vi.mock('../../src/engine/names.ts', async (original) => {
  const names = await original()
  return { ...names, noteUnknownName: (name) => ++counts.unknownNames && names.noteUnknownName(name) }
})

// The set-up file has loaded the package already, without the counters.
vi.resetModules()
const { decode, decodeBytes, encode, encodeBytes, parseForm } = await import('percent-codec')

const SCRIPTS = {
  English: 'The quick, brown fox? ',
  French: 'L’été à Noël, ça coûte 5 € ',
  Russian: 'Съешь же ещё этих булок ',
  Arabic: 'نص حكيم له سر قاطع ',
  Hindi: 'ऋषियों को सताने वाले ',
  Chinese: '天地玄黄，宇宙洪荒。',
  Korean: '다람쥐 헌 쳇바퀴에 ',
  emoji: '😀👍🏽 𠮷\u{10ffff} ',
}

describe.runIf(codec.engine().name === 'wasm')('on the vector kernels', () => {
  beforeEach(() => {
    counts.scalarCalls = 0
    counts.scalarBytes = 0
  })

  test.each(Object.entries(SCRIPTS))('sound %s is never declined', (_, sample) => {
    for (const times of [10, 11, 12, WINDOW / 4]) {
      const text = sample.repeat(times)
      const encoded = encodeURIComponent(text)
      expect(decode(encode(text, { plus: true }), { plus: true })).toBe(text)
      expect(decode(`${encoded}5%`, { invalid: 'keep', keep: '/' })).toBe(`${text}5%`)
      expect(decode(encoded, { display: true })).toBe(text)
      expect(decodeBytes(encodeBytes(bytes(text)), { lines: true, binary: false })).toEqual(bytes(text))
      for (const body of [`a=${encoded}&b=${text}`, bytes(`a=${encoded}&b=${text}`)]) {
        expect(parseForm(body)).toEqual({ a: text, b: text })
      }
    }
    expect(counts.scalarCalls).toBe(0)
  })

  test('bad UTF-8 is', () => {
    decode(`${'a'.repeat(100)}%E9`, { invalid: 'keep' })
    expect(counts.scalarCalls).toBe(1)
  })

  test.each(Object.entries(SCRIPTS))('in damaged %s, only what lies near the damage is', (_, sample) => {
    const text = sample.repeat(10_000 / sample.length)
    const damaged = `${encodeURIComponent(text)}%E9.`.repeat(10)
    expect(decode(damaged, { invalid: 'replace' })).toBe(`${text}\ufffd.`.repeat(10))
    expect(counts.scalarBytes).toBeGreaterThan(0)
    expect(counts.scalarBytes).toBeLessThan(10 * 200)
  })

  test('a name that repeats is found in the table', () => {
    const body = 'email=1&pr%C3%A9nom=2&a_name_of_thirty_one_characters=3'
    for (const _ of range(0, 200)) parseForm(body)
    expect(counts.unknownNames).toBeGreaterThan(0)
    counts.unknownNames = 0
    expect(Object.keys(parseForm(bytes(body)))).toEqual([
      'email',
      'prénom',
      'a_name_of_thirty_one_characters',
    ])
    expect(counts.unknownNames).toBe(0)
  })
})
