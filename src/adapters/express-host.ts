// What differs between the releases of Express.
import express from 'express'
import { DEFAULT_ARRAY_LIMIT } from './qs/parse/settings.ts'

/** Express 4 makes its router on first use. */
interface App {
  lazyrouter?: unknown
}

/** From 4.22.2 on. */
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

/** Asks the host's own parser, since the answer depends on its release and on that of its qs. */
function installedArrayLimit(): number {
  // An app that has only its settings.
  const app = Object.assign(Object.create(express.application), { settings: {} })
  const stock = app.set('query parser', 'extended').get('query parser fn')
  const staysKey = (index: number) => !Array.isArray(stock(`a[${index}]=`).a)
  return [DEFAULT_ARRAY_LIMIT, DEFAULT_ARRAY_LIMIT + 1].find(staysKey) ?? LATEST_EXPRESS4_LIMIT
}

/** Taken at load, since that parser would take what Object.prototype later holds for its options. */
const installedLimit = isSupported ? installedArrayLimit() : DEFAULT_ARRAY_LIMIT

/** The lowest index that stays a key in a query. */
export function queryArrayLimit(major: 4 | 5): number {
  if (isExpress4() === (major === 4)) return installedLimit
  return major === 4 ? LATEST_EXPRESS4_LIMIT : DEFAULT_ARRAY_LIMIT
}
