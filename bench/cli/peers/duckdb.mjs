// Usage: node duckdb.mjs url_encode|url_decode IN.csv OUT.csv COLUMN.... Prints the seconds that the query alone took.
import { createRequire } from 'node:module'

// `require` honours NODE_PATH, so DuckDB can be installed outside the project.
const { DuckDBInstance } = createRequire(import.meta.url)('@duckdb/node-api')
const [name, input, output, ...columns] = process.argv.slice(2)
const converted = columns.map((column) => `${name}(${column}) AS ${column}`).join()
const connection = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect()
const started = performance.now()
await connection.run(`
  COPY (SELECT * REPLACE (${converted}) FROM read_csv('${input}', header = true, all_varchar = true))
  TO '${output}' (FORMAT csv, HEADER)`)
console.error((performance.now() - started) / 1000)
