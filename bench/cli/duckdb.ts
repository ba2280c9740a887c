import { local } from './processes.ts'

/** A command that fails when DuckDB is not installed, and how to install it. */
export const DUCKDB: [probe: string[], advice: string] = [
  [process.execPath, '-e', 'require("@duckdb/node-api")'],
  '`npm ci --prefix test/system/runtimes`, and set `NODE_PATH=test/system/runtimes/node_modules`',
]

/** It prints its own time, which leaves its start-up out. */
export function duckdbCommand(threads: number, input: string, output: string, columns: string): string[] {
  return [process.execPath, local('peers/duckdb.mjs'), `${threads}`, input, output, columns]
}

const param = (name: string) =>
  `url_decode(replace(regexp_extract(url, '[?&]${name}=([^&#]*)', 1), '+', ' ')) AS ${name}`

/** One job, in the command's words and in DuckDB's, which has no guard against formulas. */
export const EXTRACT = 'extract --csv url --field id --param q --param utm_source --to csv --allow-formulas'
export const EXTRACT_IN_SQL = `id, ${param('q')}, ${param('utm_source')}`
