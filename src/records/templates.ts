// The trees of `--nested`, as JSON with a hole for each value: see assembly/portable/actions/nested.ts.
import { admission } from '../engine/names.ts'
import { HOLE } from '../engine/records/codes.ts'
import { collectNested } from '../form/nested/tree.ts'
import { formSettings } from '../form/settings.ts'
import { Stop } from './errors.ts'

/** V8 hashes a longer name by its length alone, so a form must not have very many of them. */
const LONGEST_NAME = 16_383
const MOST_LONG_NAMES = 1000
/** The most characters that the cache holds. */
const CACHE_SIZE = 1 << 20

/** Templates are cached, since the forms of one input tend to have the same few lists of names. */
export class Templates {
  private readonly known = new Map<string, string>()
  private size = 0
  private readonly admits = admission()
  private settings: ReturnType<typeof formSettings> | undefined

  /** Takes a JSON list of names. The `offset` of a PercentError is the index of its name. */
  of(json: string): string {
    if (json.length > LONGEST_NAME) return this.make(json)
    let template = this.known.get(json)
    if (template === undefined) {
      template = this.make(json)
      if (this.admits()) this.remember(json, template)
    }
    return template
  }

  private make(json: string): string {
    const names: string[] = JSON.parse(json)
    if (json.length > LONGEST_NAME * MOST_LONG_NAMES && names.some((name) => name.length > LONGEST_NAME))
      throw new Stop('NAME_TOO_LONG', `A name is longer than ${LONGEST_NAME} bytes`, 0)
    const fields: string[] = []
    for (let i = 0; i < names.length; i++) fields.push(names[i], String.fromCharCode(HOLE) + i)
    this.settings ??= formSettings({ maxFields: Number.POSITIVE_INFINITY })
    return JSON.stringify(collectNested(fields, this.settings))
  }

  private remember(json: string, template: string): void {
    if (this.size > CACHE_SIZE) {
      this.known.clear()
      this.size = 0
    }
    this.known.set(json, template)
    this.size += json.length + template.length
  }
}
