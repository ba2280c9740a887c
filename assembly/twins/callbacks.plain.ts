// The twin of callbacks.ts, which tsc, tsup and vitest take in its place.
export * from '../../src/engine/plain/callbacks.ts'
