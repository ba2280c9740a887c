// The twin of host.ts, which tsc, tsup and vitest take in its place.
export * from '../../src/engine/plain/host.ts'
