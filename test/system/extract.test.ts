// What `extract` writes, as other programs read it, and its streams as a TypeScript program uses them.
import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { ENGINES, jsonLines, shellOn } from './command.ts'
import { App, root, tool } from './installed.ts'

const TEXTS = [
  ...['plain', '', ' spaces ', 'a,b', 'a;b|c\td', '"', '"a"', 'a""b', "it's"],
  ...['a\nb', 'a\rb', '\n', 'a\n\nb', 'a\u2028b', 'a\uFEFF', 'é日本😀'],
  ...['\\', 'a\\', '\\"', '\\N', 'NULL', '#a', '007', '-1', '+49 30 123', '@name'],
]
const FORMULAS = ['=1+1', '+A1', '-A1', '@SUM(A1)', ' =1', '\t=1', '"=1', '=HYPERLINK("a","b")']

/** The values of `q` in each request, and the cell that they should make. */
const CASES: [string[], string | null][] = [
  ...TEXTS.map((text): [string[], string] => [[text], text]),
  ...FORMULAS.map((text): [string[], string] => [[text], `'${text}`]),
  [[], null],
  [['a,"b"', '\n'], '["a,\\"b\\"","\\n"]'],
]

const logLine = (query: string) => `::1 - - [t] "GET /?${query} HTTP/1.1" 200 5\n`

/** A `duckdb` command over DuckDB's Node binding. It runs its last argument, and prints the rows as JSON. */
const DUCKDB = `#!/usr/bin/env node
import { DuckDBInstance } from '@duckdb/node-api'
const connection = await (await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })).connect()
console.log(JSON.stringify((await connection.runAndReadAll(process.argv.at(-1))).getRowObjectsJson()))`

const PYTHON = `import csv, json; print(json.dumps(list(csv.DictReader(open('rows.csv', newline='', encoding='utf-8'), strict=True))))`

const app = App.fromTarball()

beforeAll(() => {
  app.link('@duckdb/node-api', tool('@duckdb/node-api'))
  app.write('duckdb.js', DUCKDB)
  app.run('sh', ['-c', 'chmod +x duckdb.js && ln -s ../../duckdb.js node_modules/.bin/duckdb'])
  const queries = CASES.map(([values]) => new URLSearchParams(values.map((value) => ['q', value])))
  app.write('typed.log', queries.map((query) => logLine(`${query}`)).join(''))
})

test('a strict TypeScript program gets typed rows, with back-pressure, on each engine', () => {
  const flags = ['--strict', '--exactOptionalPropertyTypes', '--noUncheckedIndexedAccess', '--skipLibCheck']
  const target = ['--module', 'nodenext', '--types', 'node', '--typeRoots', `${root}node_modules/@types`]
  expect(app.run(`${root}node_modules/.bin/tsc`, [...flags, ...target, 'rows.mts'])).toBe('')
  for (const engine of ENGINES) expect(shellOn(app, engine)('node rows.mjs')).toBe(`${engine}\n`)
})

describe.each(ENGINES)('on the %s engine', (engine) => {
  let shell: (script: string) => string
  beforeAll(() => {
    shell = shellOn(app, engine)
  })
  const read = (script: string) => JSON.parse(shell(script))

  // A null that is alone in its row is written as an empty string, since Python would drop an empty line.
  describe.each([
    ['one column', '', {}, ''],
    ['two columns', '--field status', { status: '200' }, null],
  ])('CSV of %s', (_, fields, others, absentInDuckDb) => {
    beforeAll(() => {
      shell(`percent-codec extract --log request ${fields} --param q --to csv typed.log -o rows.csv`)
    })
    const rows = (absent: string | null) => CASES.map(([, cell]) => ({ ...others, q: cell ?? absent }))

    test('reads back in DuckDB', () => {
      const sql = "from read_csv('rows.csv', header = true, all_varchar = true, allow_quoted_nulls = false)"
      expect(read(`duckdb "${sql}"`)).toEqual(rows(absentInDuckDb))
    })

    test("reads back in Python's csv", () => {
      expect(JSON.parse(app.run('python3', ['-c', PYTHON]))).toEqual(rows(''))
    })

    test('reads back in Miller', () => {
      expect(jsonLines(shell('mlr --icsv --ojsonl --infer-none cat rows.csv'))).toEqual(rows(''))
    })
  })

  test("the manual's way into DuckDB counts campaigns", () => {
    const [, recipe] = /^```sh\n([^`]*\bduckdb [^`]*)```/m.exec(readFileSync(`${root}docs/cli.md`, 'utf8'))
    // DuckDB guesses types from its first 20,480 rows, and here none of those has a campaign.
    const late = ['utm_campaign=new+year', 'utm%5Fcampaign=50%off', 'utm_campaign=new%20year']
    app.write('access.log', logLine('').repeat(30_000) + late.map(logLine).join(''))
    expect(read(recipe)).toEqual([
      { utm_campaign: '50%off', visits: '1' },
      { utm_campaign: 'new year', visits: '2' },
      { utm_campaign: null, visits: '30000' },
    ])
  })
})
