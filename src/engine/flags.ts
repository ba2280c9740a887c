// All that the engine's callers know of assembly/.
export * from '../../assembly/portable/bytes/flags.ts'
export { WINDOW } from '../../assembly/portable/bytes/layout.ts'
