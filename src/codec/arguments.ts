// Checks on what callers pass. Messages name the kind of a wrong value, never the value.

export function kindOf(value: unknown): string {
  if (value === null) return 'null'
  if (typeof value !== 'object') return typeof value
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name
  return typeof name === 'string' && name !== 'Object' && name !== '' ? name : 'object'
}

export function checkString(value: unknown, what: string): asserts value is string {
  if (typeof value !== 'string') throw new TypeError(`${what} must be a string, not ${kindOf(value)}`)
}

export function checkBoolean(value: unknown, option: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value === true
  throw new TypeError(`The option "${option}" must be true or false, not ${kindOf(value)}`)
}

export function unknownChoice(option: string, choices: readonly string[]): TypeError {
  return new TypeError(`The option "${option}" must be one of ${choices.join(', ')}`)
}

/** Refuses an option that the call would otherwise ignore. `undefined` and `false` ask for nothing. */
export function checkOptionNames(options: unknown, accepted: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError(`The options must be an object, not ${kindOf(options)}`)
  }
  for (const name in options) {
    if (accepted.includes(name)) continue
    const value = (options as Record<string, unknown>)[name]
    if (value !== undefined && value !== false) {
      throw new TypeError(`This call has no option "${name}"; it takes ${accepted.join(', ')}`)
    }
  }
}

/** A built-in getter: it works across realms, and no subclass can put its own code in the way. */
function intrinsic<T>(name: PropertyKey): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), name)?.get as () => T
}

const getTag = /* @__PURE__ */ intrinsic<string | undefined>(Symbol.toStringTag)
const getBuffer = /* @__PURE__ */ intrinsic<ArrayBufferLike>('buffer')
const getOffset = /* @__PURE__ */ intrinsic<number>('byteOffset')
const getLength = /* @__PURE__ */ intrinsic<number>('length')

/** The name of a typed array's class, or undefined for any other value. */
export function typedArrayName(value: unknown): string | undefined {
  return getTag.call(value)
}

/** Checks that a value is a usable Uint8Array, and returns its length. */
export function byteLength(value: unknown, what: string): number {
  if (typedArrayName(value) !== 'Uint8Array')
    throw new TypeError(`${what} must be a Uint8Array, not ${kindOf(value)}`)
  const length = getLength.call(value)
  if (length === 0) {
    try {
      Uint8Array.prototype.at.call(value, 0)
    } catch (cause) {
      throw new TypeError(`${what} has lost its bytes: its buffer was detached or shrunk`, { cause })
    }
  }
  return length
}

/** A plain view of the caller's bytes, so that none of the caller's code runs while the window is in use. */
export function plainBytes(value: unknown, what: string): Uint8Array {
  const length = byteLength(value, what)
  return new Uint8Array(getBuffer.call(value), getOffset.call(value), length)
}
