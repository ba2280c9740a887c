// What differs between the releases of Express.
import express from 'express'
import { DEFAULT_ARRAY_LIMIT } from './qs/parse/settings.ts'

/** Only an Express 4 app has `lazyrouter`. */
interface App {
  lazyrouter?: unknown
}

/** The `arrayLimit` that Express 4 gives qs for a query, from release 4.22.2 on. */
const LATEST_EXPRESS4_LIMIT = 1000

const isSupported = typeof express.raw === 'function'

export function checkExpress(): void {
  if (!isSupported) throw new Error('percent-codec/express needs Express 4.17 or later')
}

/**
 * Asks the app, since a project can hold both versions and resolve either for this package.
 * Under connect, or a router with no app, the Express that is installed decides.
 */
export function isExpress4(app: App = express.application as App): boolean {
  return app.lazyrouter !== undefined
}

/**
 * Finds the `arrayLimit` of Express's own query parser by trying it, since it depends on the releases of Express and
 * qs.
 */
function installedArrayLimit(): number {
  // An app that has only its settings.
  const app = Object.assign(Object.create(express.application), { settings: {} })
  const stock = app.set('query parser', 'extended').get('query parser fn')
  const staysKey = (index: number) => !Array.isArray(stock(`a[${index}]=`).a)
  return [DEFAULT_ARRAY_LIMIT, DEFAULT_ARRAY_LIMIT + 1].find(staysKey) ?? LATEST_EXPRESS4_LIMIT
}

/** Measured at load, because qs would read options from Object.prototype if that were polluted later. */
const installedLimit = isSupported ? installedArrayLimit() : DEFAULT_ARRAY_LIMIT

/** The lowest index that a query reads as an object's key, not as a position in a list. */
export function queryArrayLimit(major: 4 | 5): number {
  if (isExpress4() === (major === 4)) return installedLimit
  return major === 4 ? LATEST_EXPRESS4_LIMIT : DEFAULT_ARRAY_LIMIT
}
