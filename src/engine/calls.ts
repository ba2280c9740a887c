// Runs `redact` or `edit` on one string. Their kernels are a Wasm module of their own, with a memory that can grow.
import { callsBinary } from '#binary'
import { SPARE_ROOM } from '../../assembly/portable/bytes/output.ts'
import { editUrl, fromWtf8, redactText, toWtf8 } from '../../assembly/portable/calls.ts'
import { VALUES_END } from '../../assembly/portable/values/layout.ts'
import { Instance, type Module } from './instance.ts'
import { type Changes, type Compiled, writeChanges, writePatterns } from './patterns.ts'
import type { Callbacks } from './plain/callbacks.ts'
import { enter } from './plain/module.ts'

const KERNELS = { editUrl, fromWtf8, redactText, toWtf8 }
const CALLS: Module<typeof KERNELS> = {
  binary: callsBinary,
  plain: () => ({ kernels: KERNELS, enter }),
  pages: 16,
}

let instance: Instance<typeof KERNELS> | undefined
/** The patterns that are in its memory. */
let loaded: Compiled | undefined

function start(): Instance<typeof KERNELS> {
  const started = new Instance(CALLS)
  started.callbacks = { growMemory: (out, count) => started.grow(out + count + SPARE_ROOM) } as Callbacks
  loaded = undefined
  return started
}

/**
 * Gives the very same string if nothing changes. Half a surrogate pair comes through as it is.
 *
 * @throws {RangeError} if there is not enough memory
 */
export function rewriteText(input: string, kernel: 'redactText' | 'editUrl', changes: Changes): string {
  const current = instance ?? start()
  // It is kept only if it ends as small as it began.
  instance = undefined
  const from = VALUES_END + changes.text.length + SPARE_ROOM
  current.grow(from + input.length * 3 + SPARE_ROOM)
  if (loaded !== changes.patterns) writePatterns(current.memory, changes.patterns)
  loaded = changes.patterns
  writeChanges(current.memory, changes, VALUES_END)

  const { kernels } = current
  let length = current.memory.writeUtf8(input, from)
  const isAscii = length === input.length
  if (length < 0 || (!isAscii && !input.isWellFormed?.())) {
    const units = roomForUnits(current, from + input.length * 3, input.length)
    current.memory.writeUnits(input, units >> 1)
    length = kernels.toWtf8(units, units + input.length * 2, from) - from
  }
  const out = from + length + SPARE_ROOM
  current.grow(out + SPARE_ROOM)
  const end =
    kernel === 'editUrl'
      ? kernels.editUrl(from, from + length, out)
      : kernels.redactText(from, from + length, out)

  let result = input
  if (end >= 0 && isAscii) result = current.memory.readAscii(out, end)
  else if (end >= 0) {
    const units = roomForUnits(current, end, end - out)
    result = current.memory.readUnits(units >> 1, kernels.fromWtf8(out, end, units) >> 1)
  }
  if (!current.hasGrown) instance = current
  return result
}

function roomForUnits(current: Instance<object>, after: number, count: number): number {
  const units = (after + 2) & ~1
  current.grow(units + count * 2 + SPARE_ROOM)
  return units
}
