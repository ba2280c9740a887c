// What is known about a name. Forms repeat their names, so the work is kept from one query to the next.
import { asKey } from '../../../engine/names.ts'
import { pathOf, type Step } from './path.ts'
import type { ParseSettings } from './settings.ts'

const MAX_REMEMBERED = 1024
const MAX_REMEMBERED_LENGTH = 100
/** As with the engine's names, only one unknown name in so many is remembered. */
const REMEMBER_EVERY = 31

export class Name {
  steps: Step[] = []
  isTooDeep = false
  /** A step is a property of Object.prototype. */
  isInherited = false
  /** Where the query at hand has it. An entry left by an earlier query leads to another name. */
  entry = 0
  // The settings that shaped the steps.
  private depth = Number.NaN
  private allowDots = false
  private decodeDotInKeys = false

  constructor(
    readonly text: string,
    private readonly isRemembered = false,
  ) {}

  /** Brings the steps into line with the settings. */
  readAs(settings: ParseSettings): this {
    const { depth, allowDots, decodeDotInKeys } = settings
    if (depth === this.depth && allowDots === this.allowDots && decodeDotInKeys === this.decodeDotInKeys) {
      return this
    }
    const { steps, isTooDeep } = pathOf(this.text, settings)
    this.steps = this.isRemembered
      ? steps.map((step) => (typeof step === 'string' ? asKey(step) : step))
      : steps
    this.isTooDeep = isTooDeep
    this.isInherited = steps.some(isInherited)
    this.depth = depth
    this.allowDots = allowDots
    this.decodeDotInKeys = decodeDotInKeys
    return this
  }
}

export function isInherited(step: Step): boolean {
  return typeof step === 'string' && (step in Object.prototype || step === '__proto__')
}

const remembered = /* @__PURE__ */ new Map<string, Name>()
let unknownNames = 0

export function rememberedName(text: string): Name | undefined {
  return remembered.get(text)
}

/** The text must not spell an integer: V8 hashes such a string without a seed. */
export function newName(text: string): Name {
  if (++unknownNames < REMEMBER_EVERY || text.length > MAX_REMEMBERED_LENGTH) return new Name(text)
  unknownNames = 0
  const name = new Name(asKey(text), true)
  if (remembered.size < MAX_REMEMBERED) remembered.set(name.text, name)
  return name
}

/** Call it between queries: within one, a text must keep its Name. */
export function makeRoomForNames(): void {
  if (remembered.size === MAX_REMEMBERED) remembered.clear()
}
