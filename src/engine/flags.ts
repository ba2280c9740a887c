// All that the engine's callers know of assembly/.
export * from '../../assembly/flags.ts'
export { WINDOW } from '../../assembly/layout.ts'
