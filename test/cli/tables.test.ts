// The rule that settles a table's separator and header. The fuzzer's target `tables` tries it on generated tables.
import { describe, expect, test } from 'vitest'
import { readArguments } from '../../src/cli/arguments.ts'
import { Filter } from '../../src/records/filter.ts'
import { converted, filter } from './support.ts'

/** Writes each part and then pauses. Gives the output and what it waits for, as they are after each pause. */
async function withPauses(flags: string, ...parts: string[]) {
  const { job } = await readArguments(flags.split(' '))
  let output = ''
  const paused = new Filter(job, (bytes) => (output += Buffer.from(bytes)), 'only')
  const states = parts.map((part) => {
    paused.write(Buffer.from(part))
    return { wait: paused.pause(), output }
  })
  paused.abandon()
  return states
}

const waiting = (flag) => ({ output: '', wait: expect.stringContaining(flag) })

describe('from a pipe', () => {
  test.each([
    ['encode --csv url', 'id,url\n', '--header-row'],
    ['encode --tsv url', 'id\turl\n', '--header-row'],
    ['encode --csv 2', 'id,url\n', '--separator'],
  ])('%s waits for 100 rows that are not empty', async (flags, header, remedy) => {
    const row = header.replace('id', '1').replace('url', 'a b')
    const first = header + `${row}\n`.repeat(98)
    expect(await withPauses(flags, first, row)).toEqual([
      waiting(remedy),
      { output: (first + row).replaceAll(' ', '%20'), wait: undefined },
    ])
  })

  test.each(['--csv url --header-row 1', '--csv 2 --separator ,'])('%s does not wait', async (flags) => {
    expect(await withPauses(`encode ${flags}`, 'id,url\n1,a b\n')).toEqual([
      { output: 'id,url\n1,a%20b\n', wait: undefined },
    ])
  })

  test('a pause does not make a header of a note', async () => {
    const notes = 'Title,My report\nDate,today\n'
    const [first, last] = await withPauses(
      'encode --csv title',
      notes,
      `id,title,n\n${'1 1,a b,2\n'.repeat(99)}`,
    )
    expect(first).toEqual(waiting('--header-row'))
    expect(last.output).toBe(`${notes}id,title,n\n${'1 1,a%20b,2\n'.repeat(99)}`)
  })
})

test('rows past the first 100 have no say', async () => {
  const table = (value) => `id,url\n${`1 1,${value}\n`.repeat(99)}url,id\n${'a b;c;d\n'.repeat(200)}`
  expect(await converted('encode --csv url', table('a b'))).toBe(table('a%20b'))
})

test.each([
  ['--csv title', '--header-row 3', 'Title,My report\nDate,today\nid,title\n1 1,@\n'],
  ['--csv 2', '--separator ;', '1,5 kg;@\n2,5 kg;@\n'],
])('%s stops before any output, and %s gets past that', async (flags, remedy, table) => {
  const input = table.replaceAll('@', 'a b')
  expect(await filter(`encode ${flags}`, input)).toEqual({
    output: Buffer.alloc(0),
    error: expect.stringContaining(remedy.split(' ')[0]),
  })
  expect(await converted(`encode ${flags} ${remedy}`, input)).toBe(table.replaceAll('@', 'a%20b'))
})
