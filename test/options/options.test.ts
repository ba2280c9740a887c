// Every documented option, through every entry that documents it.
import { PercentError } from 'percent-codec'
import { describe, expect, test } from 'vitest'
import { InputError } from '../../src/cli/errors.ts'
import { RUN_FLAGS } from '../../src/cli/flags.ts'
import { CASES, REFUSED } from './cases.ts'
import { DOCUMENTED, IN_MANUAL } from './documented.ts'
import { ENTRIES, Refusal } from './entries.ts'

const casesFor = (entry: string) =>
  CASES.flatMap(([entries, cases]) => (entries.test(entry) ? cases : [])).filter(([options]) =>
    Object.keys(options).every((name) => DOCUMENTED.get(entry).includes(name)),
  )

async function outcome(entry: string, input: unknown, options: object) {
  try {
    return await ENTRIES[entry](input, options)
  } catch (error) {
    const isRefusal = [PercentError, InputError, Refusal, RangeError].some((kind) => error instanceof kind)
    if (isRefusal || error.status === 403) return REFUSED
    throw error
  }
}

describe.each([...DOCUMENTED])('%s', (entry, names) => {
  test.each(names)('%s', async (name) => {
    const cases = casesFor(entry).filter(([options]) => Object.keys(options)[0] === name)
    expect(cases, 'cases.ts has no case for it').not.toEqual([])
    for (const [options, input, result, isDefaultIn] of cases) {
      const { [name]: _, ...others } = options
      expect(await outcome(entry, input, options)).toBe(result)
      const changesNothing = (await outcome(entry, input, others)) === result
      expect(changesNothing, 'whether the result is the same without it').toBe(
        isDefaultIn?.test(entry) ?? false,
      )
    }
  })
})

test('the entries here are those that take options', () => {
  expect(Object.keys(ENTRIES).sort()).toEqual([...DOCUMENTED.keys()].sort())
})

test('every case runs through some entry', () => {
  const used = [...DOCUMENTED.keys()].flatMap(casesFor)
  const tried = used.map(([options]) => Object.keys(options).join())
  const written = CASES.flatMap(([, cases]) => cases).map(([options]) => Object.keys(options).join())
  expect(written.filter((names) => !tried.includes(names))).toEqual([])
})

test('every option in the manual belongs to some entry', () => {
  const known = [...[...DOCUMENTED.values()].flat(), ...Object.keys(RUN_FLAGS)]
  expect(IN_MANUAL).toEqual(expect.arrayContaining(['keepEscapes', 'qs', 'headerRow']))
  expect(IN_MANUAL.filter((name) => !known.includes(name))).toEqual([])
})
