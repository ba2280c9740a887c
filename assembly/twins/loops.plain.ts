// The twin of loops.ts, which tsc, tsup and vitest take in its place.
export * from '../../src/engine/plain/loops.ts'
