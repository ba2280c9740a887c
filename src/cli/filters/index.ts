import { CsvEditor, type CsvSettings } from './csv/editor.ts'
import type { Emit, Filter } from './filter.ts'
import { JsonEditor, type JsonSettings } from './json/editor.ts'
import { ValueFilter, type ValueSettings } from './values.ts'

/** Where the values are in an input, and what to do with them. */
export type Format =
  ({ kind: 'values' } & ValueSettings) | ({ kind: 'csv' } & CsvSettings) | ({ kind: 'json' } & JsonSettings)

/** A filter for one input. With `follows`, the output holds an earlier input already. */
export function createFilter(format: Format, emit: Emit, follows = false): Filter {
  if (format.kind === 'csv') return new CsvEditor({ ...format, follows }, emit)
  if (format.kind === 'json') return new JsonEditor({ ...format, follows }, emit)
  return new ValueFilter(format, emit)
}
