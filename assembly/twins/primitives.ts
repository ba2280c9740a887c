// The primitives through which portable code reaches memory, for asc. The TypeScript build uses primitives.plain.ts.
export * from '../vector/marks'
export * from '../vector/memory'
export * from '../vector/search'
