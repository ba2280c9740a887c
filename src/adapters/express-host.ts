// What differs between the releases of Express.
import express from 'express'
import { DEFAULT_ARRAY_LIMIT } from './qs/parse/settings.ts'

/** Express 4 makes its router on first use. */
interface App {
  lazyrouter?: unknown
}

/** From 4.22.2 on. */
const LATEST_EXPRESS4_LIMIT = 1000

export function checkExpress(): void {
  if (typeof express.raw !== 'function') throw new Error('percent-codec/express needs Express 4.17 or later')
}

/**
 * Asks the app, since a project can hold both versions and resolve either for this package.
 * Under connect, or a router with no app, the Express that is installed decides.
 */
export function isExpress4(app: App = express.application as App): boolean {
  return app.lazyrouter !== undefined
}

/** The lowest index that Express 4 keeps as a key in a query. It depends on its release and on that of its qs. */
export function express4ArrayLimit(): number {
  if (!isExpress4()) return LATEST_EXPRESS4_LIMIT
  const stock: (query: string) => Record<string, unknown> = express().get('query parser fn')
  const staysKey = (index: number) => !Array.isArray(stock(`a[${index}]=`).a)
  return [DEFAULT_ARRAY_LIMIT, DEFAULT_ARRAY_LIMIT + 1].find(staysKey) ?? LATEST_EXPRESS4_LIMIT
}
