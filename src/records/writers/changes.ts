// `redact` and `edit`.

import type { Changes } from '../../engine/patterns.ts'
import { Action, Trait, Transform } from '../../engine/records/codes.ts'
import { type EditOptions, editing, redaction } from '../../url/changes.ts'
import type { Job } from '../job.ts'
import { type OptionName, spell } from '../options.ts'
import type { Writer } from './writer.ts'

/** `written` is all that the changes may add to a value. */
function splicer(
  { options, dialect }: Job,
  transform: Transform,
  changes: Changes,
  traits: number,
  written: string,
): Writer {
  if (options.separator && written.includes(options.separator))
    throw new TypeError(`${spell(dialect, 'separator')} is a character that would be written into the cells`)
  return {
    action: Action.Rewrite,
    transform,
    changes,
    traits,
    rewrites: true,
    keepsLines: true,
    separators: '',
    specials: '',
  }
}

export function redactWriter(job: Job): Writer {
  const { param, except, mask, defaults, noDefaults, form } = job.options
  const changes = redaction({ param, except, mask, defaults: noDefaults ? false : defaults })
  return splicer(
    job,
    Transform.Redact,
    changes,
    job.format === 'lines' && !form ? Trait.ManyLines : 0,
    changes.text,
  )
}

export function editWriter(job: Job): Writer {
  const { drop, dropTracking, only, assign, sort, allowFormulas, quoteFormulas } = job.options
  const say = (name: OptionName) => spell(job.dialect, name)
  if (!(drop || dropTracking || only || assign || sort))
    throw new TypeError(
      `There is nothing to change; use ${say('drop')}, ${say('dropTracking')}, ${say('only')}, ${say('assign')} or ${say('sort')}`,
    )
  const set = job.dialect === 'flags' && assign ? settingsIn(assign) : (assign as EditOptions['set'])
  const changes = editing({ drop, dropTracking, only, set, sort })
  const traits = (allowFormulas ? 0 : Trait.ChecksFormulas) | (quoteFormulas ? Trait.QuotesFormulas : 0)
  const writer = splicer(job, Transform.Edit, changes, traits, changes.text && `?&${changes.text}`)
  return { ...writer, needsQuery: !changes.text }
}

/** From the values of `--set NAME=VALUE`. */
function settingsIn(pairs: readonly string[]): EditOptions['set'] {
  const set: Record<string, string[]> = Object.create(null)
  for (const pair of pairs) {
    const equals = pair.indexOf('=')
    if (equals < 1) throw new TypeError('--set takes NAME=VALUE; to remove a name, use --drop')
    set[pair.slice(0, equals)] ??= []
    set[pair.slice(0, equals)].push(pair.slice(equals + 1))
  }
  return set
}
