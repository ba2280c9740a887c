// What the engine takes for granted.
import { readFileSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { decode, encode, parseForm } from 'percent-codec'
import { createDecodeStream } from 'percent-codec/node'
import { afterEach, expect, test, vi } from 'vitest'
import {
  GATHERED,
  Kernel,
  MEMORY_SIZE,
  RULE,
  RULE_SIZE,
  SPLATS,
} from '../../assembly/portable/bytes/layout.ts'
import * as records from '../../assembly/portable/formats/layout.ts'
import * as values from '../../assembly/portable/values/layout.ts'
import { WINDOW } from '../../src/engine/flags.ts'
import { gatherBytes } from '../../src/engine/gather-bytes.ts'
import { Rule } from '../../src/engine/rule.ts'
import { range } from '../support/helpers.ts'

afterEach(() => vi.unstubAllGlobals())

/** Where a module's data segments end: https://webassembly.github.io/spec/core/binary/modules.html#data-section */
function staticDataEnd(binary) {
  let at = 8
  function number() {
    let value = 0
    for (let shift = 0; ; shift += 7) {
      value |= (binary[at] & 0x7f) << shift
      if (binary[at++] < 0x80) return value
    }
  }
  function skip(count) {
    at += count
    return count
  }
  while (binary[at++] !== 11) skip(number())
  number()
  const ends = range(0, number()).map(() => {
    skip(2)
    const start = number()
    skip(1)
    return start + skip(number())
  })
  return Math.max(...ends)
}

const binaryOf = (name) => readFileSync(new URL(`../../build/${name}.wasm`, import.meta.url))

test.each(['kernels', 'calls', 'records'])(
  'the static data of the %s module ends below all areas',
  (name) => {
    expect(staticDataEnd(binaryOf(name))).toBeGreaterThan(100)
    expect(staticDataEnd(binaryOf(name))).toBeLessThanOrEqual(Kernel.MemoryEnd)
  },
)

test("the codec's memory has the size that the map assumes, and cannot grow", () => {
  const { memory } = new WebAssembly.Instance(new WebAssembly.Module(binaryOf('kernels'))).exports
  expect(memory.buffer.byteLength).toBe(MEMORY_SIZE)
  expect(GATHERED + WINDOW * 18).toBeLessThan(MEMORY_SIZE)
  expect(() => memory.grow(1)).toThrow(RangeError)
})

test('each area of the record kernels has room for its limit, and overlaps no other', () => {
  const { Job, State, Field, Column, ENTRY_SIZE, MAX_FIELDS, MAX_NAMES } = records
  const chosen = 2 * MAX_NAMES
  const areas = [
    [Kernel.MemoryEnd, Kernel.End - Kernel.MemoryEnd],
    [values.Conversion.Modes, values.Conversion.End - values.Conversion.Modes],
    [values.Edits.Spared, values.Edits.End - values.Edits.Spared],
    [Job.Format, Job.End - Job.Format],
    [State.InputEnd, State.End - State.InputEnd],
    [SPLATS, RULE + RULE_SIZE - SPLATS],
    [values.SPECIALS, 16],
    [values.JSON_SPECIALS, 16],
    [values.HASH_SPECIALS, 16],
    [values.FRAMES, 512],
    ...range(0, values.RuleId.Count).map((rule) => [values.RULES + rule * values.RULE_STRIDE, RULE_SIZE]),
    [values.TRIGRAMS, 2 ** 15 / 8],
    [values.PATTERNS, values.VALUES_END - values.PATTERNS],
    [records.NAME_STEPS, (records.MAX_FORM_DEPTH + 1) * Field.Size],
    [records.JSON_STACK, (records.MAX_JSON_DEPTH + 1) * ENTRY_SIZE],
    [records.PARAM_STARTS, 256],
    [records.IS_FOUND, chosen],
    [records.FIELD_TRAITS, chosen],
    [records.CHOICE, (MAX_FIELDS + 1) * ENTRY_SIZE],
    [records.NAMED_CHOICE, (chosen + 1) * ENTRY_SIZE],
    [records.COLUMNS, 3 * MAX_NAMES * Column.Size],
    [records.FIELDS, (MAX_FIELDS + chosen) * Field.Size],
    // Searches read a vector before the input.
    [records.RECORDS - 16, 16],
  ]
  for (const [i, [start, size]] of areas.slice(0, -1).entries())
    expect(start + size, `area ${i}`).toBeLessThanOrEqual(areas[i + 1][0])
})

test('the engine refuses any other use while a result gathers, and recovers', () => {
  const long = 'é'.repeat(100)
  expect(() => gatherBytes(new Rule(false, 0, ''), () => encode(long))).toThrow('entered again')
  expect(encode(long)).toBe(encodeURIComponent(long))
})

test('the engine does not start on a big-endian machine', async () => {
  vi.resetModules()
  const { engine } = await import('percent-codec')
  vi.stubGlobal('Uint16Array', { of: (unit) => Uint8Array.of(unit >> 8, unit) })
  expect(engine).toThrow('little-endian')
})

test('nothing is held on to, however many rules, names and chunks go through', async () => {
  setFlagsFromString('--expose-gc')
  const gc = runInNewContext('gc')
  const stream = createDecodeStream().resume()
  const chunkOf = (lines) => Buffer.from(`0${'a line of plain text, then %C3%A9\n'.repeat(lines)}%2`)
  async function heldAfter(from, to) {
    for (const i of range(from, to)) {
      decode('%41', { keep: `${i}` })
      const names = range(0, 60).map((j) => `n${i}_${j}[${'k'.repeat(j)}]`)
      parseForm(names.join('&'), { nested: true })
      await new Promise((resolve) => stream.write(chunkOf(i % 50 ? 40 : 2000), resolve))
    }
    for (const _ of range(0, 2)) await new Promise((resolve) => setImmediate(resolve, gc()))
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  }
  const before = await heldAfter(0, 1000)
  expect((await heldAfter(1000, 7000)) - before).toBeLessThan(2e6)
})
