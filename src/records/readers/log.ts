// Where the chosen fields of a log are: https://www.w3.org/TR/WD-logfile.html
import { LF } from '../../engine/ascii.ts'
import {
  FieldTrait,
  Format,
  Known,
  LogField,
  MAX_FIELDS,
  NO_LIMIT,
  Trait,
} from '../../engine/records/codes.ts'
import type { Choice, Chosen } from '../../engine/records/program.ts'
import { Stop } from '../errors.ts'
import type { Job } from '../job.ts'
import type { Writer } from '../writers/writer.ts'
import { columnOf, fold, placesOf } from './names.ts'
import { NO_SEPARATOR, type Reader } from './reader.ts'

export const DIRECTIVE = /^#fields(?::|(?=\s))\s*/i
/** The most names in a `#Fields` line. It leaves room for each to be chosen twice, and for fields chosen by number. */
const MOST_IN_DIRECTIVE = MAX_FIELDS / 4

const REFERER = { code: LogField.Referer, aliases: ['cs(referer)', 'cs(referrer)', 'referer', 'referrer'] }

/** The fields that are known without a `#Fields` line, and what IIS, CloudFront, Zeek and others call them in one. */
const KNOWN = new Map([
  ['time', { code: LogField.Time, aliases: ['ts', 'timestamp'] }],
  ['request', { code: LogField.Request, aliases: [] }],
  ['status', { code: LogField.Status, aliases: ['sc-status', 'status_code'] }],
  ['referer', REFERER],
  ['referrer', REFERER],
  [
    'agent',
    { code: LogField.Agent, aliases: ['cs(user-agent)', 'user_agent', 'c-user-agent', 'user-agent'] },
  ],
])

/** What Zeek and the W3C call a request's target, or its path. */
const TARGETS = ['uri', 'cs-uri', 'cs-uri-stem']

/** CloudFront escapes these a second time. */
const ESCAPED_TWICE = ['cs-uri-stem', 'cs-uri-query', ...REFERER.aliases]

/** What a field's name says of its values. Without `#Fields`, `request` is found by its form. */
function traitsOf(name: string, hasDirective: boolean, isCloudFront: boolean): number {
  const twice = isCloudFront && ESCAPED_TWICE.includes(name) ? FieldTrait.Twice : 0
  if (name === 'request') return hasDirective ? Known.NoForm : Known.Request
  if (TARGETS.includes(name)) return Known.Target | twice
  if (name === 'cs-uri-query') return Known.Form | twice
  return (REFERER.aliases.includes(name) ? Known.NoForm : Known.Nothing) | twice
}

export function logReader({ fields, maxRecord, options }: Job, { needsQuery }: Writer): Reader {
  const chosen = fields.map((name) => {
    const folded = fold(name)
    return { name, folded, column: columnOf(name), known: KNOWN.get(folded) }
  })

  function choose(names?: string[]): Choice {
    const columns: Chosen[] = []
    const named: Chosen[] = []
    for (let which = 0; which < chosen.length; which++) {
      const { name, column, known } = chosen[which]
      if (column !== undefined) columns.push([column, which])
      else if (names)
        for (const place of placesUnder(names, name, known?.aliases)) columns.push([place, which])
      else if (known) named.push([known.code, which])
    }
    // A name that differs only in letter case may find the same places many times over.
    if (columns.length > MAX_FIELDS)
      throw new Stop('TOO_MANY_FIELDS', 'This #Fields line repeats too many names', 0)
    const isRequestAlone = fields.length === 1 && named[0]?.[0] === LogField.Request
    const isCloudFront = options.times === undefined && names?.includes('x-edge-location') === true
    const skips = needsQuery && isRequestAlone && !options.form
    return {
      traits: (skips ? Trait.NeedsQuery : 0) | (options.times === undefined ? Trait.VariesPasses : 0),
      separator: NO_SEPARATOR,
      specials: '',
      columns,
      named,
      names,
      fields: chosen.map(({ folded, column }) => {
        const given = column === undefined ? undefined : names?.[column]
        return traitsOf(given === undefined ? folded : fold(given), names !== undefined, isCloudFront)
      }),
    }
  }

  return {
    format: Format.Log,
    limits: { maxRecord, maxValue: maxRecord, partSize: NO_LIMIT },
    choice: choose(),
    separators: '\t\r\n',
    ends: [LF],
    opening: { isRaw: false, isText: true, needsLf: true },
    readDirective(comment) {
      const opening = DIRECTIVE.exec(comment)
      if (!opening) return undefined
      const text = comment.slice(opening[0].length).trim()
      const names = text.split(text.includes('\t') ? '\t' : / +/, MOST_IN_DIRECTIVE + 1)
      if (names.length > MOST_IN_DIRECTIVE)
        throw new Stop('TOO_MANY_FIELDS', `This #Fields line has more than ${MOST_IN_DIRECTIVE} names`, 0)
      return choose(names)
    },
    namesIn: ({ names = [] }) => names,
    advise: (field) =>
      KNOWN.has(fold(field)) || columnOf(field) !== undefined
        ? 'count the fields of a line from 1, and give its number'
        : 'give a number from 1, a name from a #Fields line, or time, request, status, referer or agent',
  }
}

function placesUnder(names: string[], name: string, aliases: string[] = []): number[] {
  let places = placesOf(name, names)
  for (let i = 0; places.length === 0 && i < aliases.length; i++) places = placesOf(aliases[i], names)
  return places
}
