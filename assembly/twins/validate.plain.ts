// The twin of validate.ts, which tsc, tsup and vitest take in its place.
export * from '../../src/engine/plain/validate.ts'
