// Checks on what callers pass. Messages name the kind of a wrong value, never the value.

export function kindOf(value: unknown): string {
  if (value === null) return 'null'
  if (typeof value !== 'object') return typeof value
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name
  return typeof name === 'string' && name !== 'Object' && name !== '' ? name : 'object'
}

/** The name of a built-in's class, in any realm. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1)
}

export function isUrl(value: unknown): value is URL {
  return typeof value === 'object' && tagOf(value) === 'URL'
}

export function checkString(value: unknown, what: string): asserts value is string {
  if (typeof value !== 'string') throw new TypeError(`${what} must be a string, not ${kindOf(value)}`)
}

export function checkBoolean(value: unknown, option: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value === true
  throw new TypeError(`The option "${option}" must be true or false, not ${kindOf(value)}`)
}

export function checkLimit(limit: number, option: string): number {
  if (limit === Number.POSITIVE_INFINITY || (Number.isInteger(limit) && limit >= 0)) return limit
  throw new TypeError(`The option "${option}" must be a whole number or Infinity`)
}

export function unknownChoice(option: string, choices: readonly string[]): TypeError {
  return new TypeError(`The option "${option}" must be one of ${choices.join(', ')}`)
}

/** Refuses an option that the call would otherwise ignore, and gives the others in an object that is safe to read. */
export function checkOptions<Options>(options: Options, accepted: readonly string[]): Options {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new TypeError(`The options must be an object, not ${kindOf(options)}`)
  }
  for (const name in options) {
    if (!accepted.includes(name) && options[name] !== undefined && isGiven(options, name)) {
      throw new TypeError(`This call has no option "${name}"; it takes ${accepted.join(', ')}`)
    }
  }
  return inheritsAnOption({}) ? ownOptions(options) : options
}

/** A view of the options that hides whatever they inherit from Object.prototype, which may have been polluted. */
export function ownOptions<Options extends object>(options: Options | null | undefined): Options {
  const given = options ?? {}
  const get = (_: Options, name: PropertyKey) => (isGiven(given, name) ? Reflect.get(given, name) : undefined)
  return new Proxy(Object.create(null), { __proto__: null, get } as ProxyHandler<Options>)
}

function isGiven(options: object | null, name: PropertyKey): boolean {
  if (!(name in Object.prototype)) return true
  for (; options && options !== Object.prototype; options = Object.getPrototypeOf(options)) {
    if (Object.hasOwn(options, name)) return true
  }
  return false
}

/** Whether Object.prototype has a property named as an option. V8 answers these literal tests far faster than a loop. */
function inheritsAnOption(o: object): boolean {
  // biome-ignore format: several to a row
  return (
    'set' in o || 'keep' in o || 'escape' in o || 'plus' in o || 'keepEscapes' in o || 'hex' in o || 'invalid' in o ||
    'display' in o || 'charset' in o || 'lines' in o || 'stream' in o || 'binary' in o || 'nested' in o ||
    'maxFields' in o || 'maxNameLength' in o || 'maxDepth' in o || 'maxBytes' in o || 'maxFieldBytes' in o || 'verify' in o ||
    'lists' in o || 'duplicates' in o || 'dots' in o || 'multipart' in o || 'empty' in o
  )
}

/** A descriptor with no prototype. A plain one would inherit any `set` or `get` that Object.prototype has. */
export function fixedValue(value: unknown): PropertyDescriptor {
  return { __proto__: null, value } as PropertyDescriptor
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

/** A plain view of the caller's bytes. A subclass's methods could otherwise run while the engine holds data. */
export function plainBytes(value: unknown, what: string): Uint8Array {
  const length = byteLength(value, what)
  return new Uint8Array(getBuffer.call(value), getOffset.call(value), length)
}
