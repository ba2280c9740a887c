// Forms repeat their names, so the work on a name is kept from one query to the next.
import { asKey } from '../../../engine/names.ts'
import { type Path, pathOf } from './path.ts'
import type { ParseSettings } from './settings.ts'

const MAX_REMEMBERED = 1024
const MAX_REMEMBERED_LENGTH = 100
/** As with the engine's names, only one unknown name in so many is remembered. */
const REMEMBER_EVERY = 31

export class KnownName {
  /** Where the query at hand has it. An entry left by an earlier query leads to another name. */
  entry = 0
  /** What followed it last time. To compare one name is quicker than to look it up. */
  next: KnownName | undefined = undefined
  private path: Path | undefined = undefined

  constructor(readonly text: string) {}

  pathFor(settings: ParseSettings): Path {
    const { path } = this
    const fits =
      path?.depth === settings.depth &&
      path.allowDots === settings.allowDots &&
      path.decodeDotInKeys === settings.decodeDotInKeys
    return fits ? path : this.readAs(settings)
  }

  private readAs(settings: ParseSettings): Path {
    const path = pathOf(this.text, settings)
    // Steps that have been keys before are quicker keys.
    path.steps = path.steps.map((step) => (typeof step === 'string' ? asKey(step) : step))
    this.path = path
    return path
  }
}

const remembered = /* @__PURE__ */ new Map<string, KnownName>()
let unknownNames = 0

export function knownName(text: string, previous: KnownName | undefined): KnownName | undefined {
  const expected = previous?.next
  if (expected?.text === text) return expected
  const name = text.length > MAX_REMEMBERED_LENGTH ? undefined : remembered.get(text)
  if (previous) previous.next = name
  return name
}

/** Now and then, remembers a name. It must not spell an integer: V8 hashes such a string without a seed. */
export function noteUnknownName(text: string): KnownName | undefined {
  if (++unknownNames < REMEMBER_EVERY || text.length > MAX_REMEMBERED_LENGTH) return undefined
  unknownNames = 0
  if (remembered.size === MAX_REMEMBERED) return undefined
  const name = new KnownName(asKey(text))
  remembered.set(name.text, name)
  return name
}

/** Call it between queries: within one, a name must stay known. */
export function makeRoomForNames(): void {
  if (remembered.size === MAX_REMEMBERED) remembered.clear()
}
