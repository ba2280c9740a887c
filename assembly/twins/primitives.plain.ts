// The twin of primitives.ts, which tsc, tsup and vitest take in its place.
/// <reference path="../portable/i32.d.ts" />
export * from '../../src/engine/plain/memory.ts'
export * from '../../src/engine/plain/search.ts'
