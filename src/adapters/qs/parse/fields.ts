// The fields of a query that is split at `&` and decoded as UTF-8, or in the charset of a drop-in.
import { WINDOW } from '../../../engine/flags.ts'
import { splitForm } from '../../../engine/pieces.ts'
import type { Body } from '../../../form/fields.ts'
import { readFields } from '../../../form/read.ts'
import { QUERY_SETTINGS } from '../../limits.ts'
import type { ParseSettings } from './settings.ts'

/** Up to this length, a query with nothing to decode is not worth a trip through the engine. */
const SHORT_PLAIN_QUERY = 128

/** The fields of a query, in order. A value is text, `null`, the list that commas make, or what a decoder gave. */
export interface NamesAndValues {
  readonly names: string[]
  readonly values: unknown[]
}

/** Undefined if the engine cannot give what the settings ask for. */
export function readDecoded(body: Body, settings: ParseSettings): NamesAndValues | undefined {
  if (body.length > WINDOW || settings.legacy) return readLong(body, settings)
  const isPlain =
    typeof body === 'string' && body.length <= SHORT_PLAIN_QUERY && !body.includes('%') && !body.includes('+')
  return isPlain ? readPlain(body, settings) : readWindow(body, settings)
}

function readPlain(query: string, { strictNullHandling }: ParseSettings): NamesAndValues {
  const names: string[] = []
  const values: unknown[] = []
  for (let start = 0, end: number; start < query.length; start = end + 1) {
    end = query.indexOf('&', start)
    if (end < 0) end = query.length
    if (end === start) continue
    const equals = query.indexOf('=', start)
    const hasValue = equals >= 0 && equals < end
    names.push(query.slice(start, hasValue ? equals : end))
    values.push(hasValue ? query.slice(equals + 1, end) : strictNullHandling ? null : '')
  }
  return { names, values }
}

function readWindow(body: Body, { strictNullHandling }: ParseSettings): NamesAndValues | undefined {
  const pieces = splitForm(body, body.length, QUERY_SETTINGS.rule)
  if (!pieces) return undefined
  const names: string[] = []
  const values: unknown[] = []
  for (;;) {
    pieces.advance()
    const name = pieces.name()
    const value = pieces.value()
    if (value !== undefined || name !== '') {
      names.push(name)
      values.push(value ?? (strictNullHandling ? null : ''))
    }
    if (pieces.isLast) return { names, values }
  }
}

function readLong(body: Body, { legacy, strictNullHandling }: ParseSettings): NamesAndValues | undefined {
  // `readFields` gives the same for `a` and `a=`, which this option must tell apart.
  if (strictNullHandling) return undefined
  const list = readFields(body, legacy ? { ...QUERY_SETTINGS, charset: legacy } : QUERY_SETTINGS)
  const fields: NamesAndValues = { names: new Array(list.length / 2), values: new Array(list.length / 2) }
  for (let i = 0; i < list.length; i += 2) {
    fields.names[i >> 1] = list[i]
    fields.values[i >> 1] = list[i + 1]
  }
  return fields
}
