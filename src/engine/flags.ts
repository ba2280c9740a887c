// All that the engine's callers know of assembly/.
export * from '../../assembly/portable/flags.ts'
export { WINDOW } from '../../assembly/portable/layout.ts'
