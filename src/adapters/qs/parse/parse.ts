import type { Body } from '../../../form/fields.ts'
import { checkFieldCount, LONGEST_HASHED_NAME } from '../../limits.ts'
import type { ParsedForm, ParseOptions } from '../types.ts'
import { type Holder, newObject } from './branch.ts'
import { Gathered } from './entries.ts'
import { copyOf } from './foreign.ts'
import { fromLayout, noteUnknownLayout } from './layouts.ts'
import { commaItems, hasCutName, type QueryFields, readAtOnce, readOneByOne } from './read.ts'
import { type ParseSettings, parseSettings } from './settings.ts'
import { buildTree, Tree } from './tree.ts'

let defaults: ParseSettings | undefined

/**
 * Reads a query as `qs.parse` does. By default it drops no field, and a list stays a list at any length.
 *
 * @throws {PercentError} `TOO_MANY_FIELDS` past 100,000 fields, unless `parameterLimit` is given
 * @throws {RangeError} past a limit, under `throwOnLimitExceeded` or `strictDepth`
 */
export function parse(query: string, options?: ParseOptions & { decoder?: undefined }): ParsedForm
/** With a `decoder`, or from an object whose keys are names, the values may be anything. */
export function parse(
  query: string | Record<string, unknown>,
  options?: ParseOptions,
): Record<string, unknown>
export function parse(query: unknown, options?: ParseOptions): Record<string, unknown> {
  defaults ??= parseSettings({})
  const settings = options ? parseSettings(options) : defaults
  if (typeof query !== 'string' || query === '') return parseObject(query ?? {}, settings)
  if (settings.capsFields) checkFieldCount(query, settings.delimiter, 'parameterLimit')
  return parseBody(query, settings)
}

/** What the drop-ins call: it takes bytes too, and settings that were checked once. */
export function parseBody(body: Body, settings: ParseSettings): ParsedForm {
  const atOnce = readAtOnce(body, settings)
  const fields = atOnce ?? readOneByOne(body, settings)
  const isSimple = !(settings.comma || settings.decoder) || fields.every(isScalar)
  const known = isSimple ? fromLayout(fields, settings) : undefined
  if (known) return known as ParsedForm
  if (atOnce && hasCutName(atOnce)) return buildTree(readOneByOne(body, settings), settings) as ParsedForm

  const form = (isSimple && flatForm(fields, settings)) || buildTree(fields, settings)
  if (isSimple) noteUnknownLayout(fields, settings)
  return form as ParsedForm
}

/** Whether a value cannot affect the shape of the result. */
function isScalar(value: unknown): boolean {
  return typeof value === 'object' ? value === null : value !== undefined
}

/** The result, if each name is a key as it stands and none comes twice. */
function flatForm(fields: QueryFields, settings: ParseSettings): Holder | undefined {
  if (settings.decodeDotInKeys) return undefined
  const form = newObject(settings)
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i] as string
    if (name === '' || name.length > LONGEST_HASHED_NAME || name === '__proto__') return undefined
    if (name.includes('[') || (settings.allowDots && name.includes('.')) || form[name] !== undefined)
      return undefined
    form[name] = fields[i + 1]
  }
  return form
}

function parseObject(object: object, settings: ParseSettings): Holder {
  const tree = new Tree(settings)
  const copies = new Map<object, Holder>()
  for (const [text, given] of Object.entries(object)) {
    // The tree applies `arrayLimit`, since here qs spares a name that it drops.
    const items = commaItems(given, settings)
    tree.add(text, items ? new Gathered(items) : copyOf(given, copies, settings))
  }
  return tree.finish()
}
