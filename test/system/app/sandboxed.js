// For a sandbox that evaluates one script, and then calls `run`.
import * as codec from 'percent-codec'
import { conform } from './conformance.js'
import * as entries from './portable.js'

globalThis.run = async (options) => JSON.stringify(await conform(codec, entries, options))
