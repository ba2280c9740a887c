// The one engine, started on first use.
import { startWasm } from '#binary'
import type { Memory } from '../memory.ts'
import { startJs } from './js.ts'
import type { Kernels } from './kernels.ts'

export interface Engine {
  readonly memory: Memory
  readonly kernels: Kernels
  /** Why there is no Wasm, if there is none. */
  readonly reason: string | undefined
}

/** The engine, if it is free for use. It is undefined before the first use, and while `holding` runs. */
let free: Engine | undefined
let isHeld = false

export function liveEngine(): Engine {
  return free ?? start()
}

/** True if the engine has started and is the JavaScript one. It does not start the engine, which would cost 2 ms. */
export const lacksWasm = (): boolean => free?.reason !== undefined

/** Runs a job that keeps its results in the engine's memory. Any other use would overwrite them, so it throws. */
export function holding<Result>(job: (engine: Engine) => Result): Result {
  const engine = liveEngine()
  free = undefined
  isHeld = true
  try {
    return job(engine)
  } finally {
    free = engine
    isHeld = false
  }
}

function start(): Engine {
  if (isHeld) throw new Error('percent-codec was entered again while it gathered a result')
  // Both engines read one memory as bytes, units and words.
  if (new Uint8Array(Uint16Array.of(1).buffer)[0] !== 1)
    throw new Error('percent-codec needs a little-endian machine')
  try {
    const [memory, kernels] = startWasm()
    free = { memory, kernels, reason: undefined }
  } catch (error) {
    const [memory, kernels] = startJs()
    const reason = error instanceof Error ? error.message : String(error)
    free = { memory, kernels, reason }
  }
  return free
}
