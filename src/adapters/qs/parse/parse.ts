import type { Body } from '../../../form/fields.ts'
import type { IParseOptions, ParsedQs } from '../types.ts'
import type { Holder } from './branch.ts'
import { Gathered } from './entries.ts'
import { readEntries, splitCommas } from './fields.ts'
import { copyOf } from './foreign.ts'
import { pathOf } from './path.ts'
import { type ParseSettings, parseSettings } from './settings.ts'
import { noteShape } from './shapes.ts'
import { Tree } from './tree.ts'

let defaults: ParseSettings | undefined

/**
 * Reads a query as `qs.parse` does. By default it drops no field, and a list stays a list at any length.
 *
 * @throws {RangeError} past a limit, under `throwOnLimitExceeded` or `strictDepth`
 */
export function parse(query: string, options?: IParseOptions & { decoder?: undefined }): ParsedQs
/** With a `decoder`, or from an object whose keys are names, the values may be anything. */
export function parse(
  query: string | Record<string, unknown>,
  options?: IParseOptions,
): Record<string, unknown>
export function parse(query: unknown, options?: IParseOptions): Record<string, unknown> {
  defaults ??= parseSettings({})
  const settings = options ? parseSettings(options) : defaults
  return typeof query === 'string' && query !== ''
    ? parseBody(query, settings)
    : parseObject(query ?? {}, settings)
}

/** What the drop-ins call: it takes bytes too, and settings that were checked once. */
export function parseBody(body: Body, settings: ParseSettings): ParsedQs {
  const entries = readEntries(body, settings)
  entries.sort()
  const { names, values } = entries
  const tree = new Tree(settings)
  for (let i = 0; i < names.length; i++) {
    const name = names[i]
    tree.add(typeof name === 'string' ? pathOf(name, settings) : name.pathFor(settings), values[i])
  }
  const form = tree.finish()
  noteShape(form, names.length)
  return form as ParsedQs
}

function parseObject(object: object, settings: ParseSettings): Holder {
  const tree = new Tree(settings)
  const copies = new Map<object, Holder>()
  for (const [text, given] of Object.entries(object)) {
    const value = splitCommas(given, settings)
    const isSplit = typeof given === 'string' && Array.isArray(value)
    tree.add(pathOf(text, settings), isSplit ? new Gathered(value) : copyOf(value, copies, settings))
  }
  return tree.finish()
}
