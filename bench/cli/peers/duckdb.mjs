// Usage: node duckdb.mjs THREADS IN.csv OUT.csv COLUMNS, where COLUMNS is what to select.
// Prints the seconds that the query alone took.
import { createRequire } from 'node:module'

// `require` honours NODE_PATH, so DuckDB can be installed outside the project.
const { DuckDBInstance } = createRequire(import.meta.url)('@duckdb/node-api')
const [threads, input, output, columns] = process.argv.slice(2)
const connection = await (await DuckDBInstance.create(':memory:', { threads })).connect()
const started = performance.now()
await connection.run(`
  COPY (SELECT ${columns} FROM read_csv('${input}', header = true, all_varchar = true))
  TO '${output}' (FORMAT csv, HEADER)`)
console.error((performance.now() - started) / 1000)
