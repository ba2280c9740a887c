// That the vector loops do the work. One that found nothing sound would pass every other test.
import { readFileSync } from 'node:fs'
import * as codec from 'percent-codec'
import { describe, expect, test, vi } from 'vitest'
import { INPUT, OUTPUT, RULE, UNSOUND } from '../../assembly/portable/bytes/layout.ts'
import { DISPLAY, PLUS, STRICT, UTF8 } from '../../src/engine/flags.ts'
import { bytes, range, text } from '../support/helpers.ts'

const counts = vi.hoisted(() => ({ unknownNames: 0 }))

vi.mock('../../src/engine/names.ts', async (original) => {
  const names = await original()
  return { ...names, noteUnknownName: (name) => ++counts.unknownNames && names.noteUnknownName(name) }
})

// The set-up file has loaded the package already, without the counters.
vi.resetModules()
const { decode, parseForm } = await import('percent-codec')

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
  const binary = readFileSync(new URL('../../build/kernels.wasm', import.meta.url))
  const { memory, decodeSound } = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports
  const heap = new Uint8Array(memory.buffer)

  function decodeByVectors(input, flags) {
    heap.set(bytes(input), INPUT)
    const end = decodeSound(INPUT, INPUT + bytes(input).length, OUTPUT, RULE, flags)
    return end === UNSOUND ? undefined : text(heap.subarray(OUTPUT, end))
  }

  test.each(Object.entries(SCRIPTS))('sound %s needs no scalar code', (_, sample) => {
    for (const plain of [10, 11, 12].map((times) => sample.repeat(times))) {
      const encoded = encodeURIComponent(plain)
      for (const flags of [STRICT | UTF8, PLUS, DISPLAY])
        expect(decodeByVectors(encoded + plain, flags)).toBe(plain + plain)
      expect(decodeByVectors(`${encoded}5%`, UTF8)).toBe(`${plain}5%`)
      expect(decodeByVectors(`${encoded}%E9`, UTF8)).toBeUndefined()
    }
  })

  test('they find every character that the scalar kernel hides, and no other', () => {
    for (let point = 0x80; point <= 0xe1000; point = point === 0x20000 ? 0xdff00 : point + 1) {
      if (point >> 11 === 0x1b) continue
      const character = String.fromCodePoint(point)
      // A lone surrogate sends the string to the scalar kernel.
      const isShown = decode(`${encodeURIComponent(character)}\ud800`, { display: true }).startsWith(
        character,
      )
      if (isShown !== (decodeByVectors(character, DISPLAY) === character)) expect.fail(point.toString(16))
    }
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
