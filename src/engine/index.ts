import { startWasm } from '#binary'
import { MEMORY_SIZE } from '../../assembly/layout.ts'
import { scalarKernels } from './js.ts'
import type { Kernels } from './kernels.ts'
import { Memory } from './memory.ts'

/** Which engine runs and, when it is not Wasm, why. */
export type EngineInfo = { name: 'wasm' } | { name: 'js'; reason: string }

export interface Engine {
  readonly memory: Memory
  readonly kernels: Kernels
  readonly info: EngineInfo
  /** On strings up to this length, the runtime's own URI functions are faster. */
  readonly slowerUpTo: number
}

/** TextEncoder and TextDecoder cost a browser about half a microsecond a call. */
const SLOWER_WITHOUT_BUFFER = 512

let started: Engine | undefined

/** The one engine, started on first use. */
export function liveEngine(): Engine {
  started ??= start()
  return started
}

function start(): Engine {
  try {
    const [memory, kernels] = startWasm()
    return { memory, kernels, info: { name: 'wasm' }, slowerUpTo: memory.copier ? 0 : SLOWER_WITHOUT_BUFFER }
  } catch (error) {
    const memory = new Memory(new ArrayBuffer(MEMORY_SIZE))
    const reason = error instanceof Error ? error.message : String(error)
    return {
      memory,
      kernels: scalarKernels(memory),
      info: { name: 'js', reason },
      slowerUpTo: Number.POSITIVE_INFINITY,
    }
  }
}

/** Starts the engine if need be, and says which one it is. Both give the same results and errors. */
export function engine(): EngineInfo {
  return { ...liveEngine().info }
}
