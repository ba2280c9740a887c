export * from './incoming.ts'
export * from './rows.ts'
export * from './streams.ts'
