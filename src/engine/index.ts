import { liveEngine } from './core/live.ts'

/** Which engine runs and, when it is not Wasm, why. */
export type EngineInfo = { name: 'wasm' } | { name: 'js'; reason: string }

/** Starts the engine if need be, and says which one it is. Both give the same results and errors. */
export function engine(): EngineInfo {
  const { reason } = liveEngine()
  return reason === undefined ? { name: 'wasm' } : { name: 'js', reason }
}
