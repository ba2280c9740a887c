import { conform } from './conformance.js'
import * as codec from './page-codec.js'
import * as entries from './portable.js'

const violations = []
document.addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI))

// Violations are reported by a later task.
const pause = () => new Promise((resolve) => setTimeout(resolve, 100))

conform(codec, entries)
  .then((report) => pause().then(() => ({ ...report, violations })), String)
  .then((report) => fetch('/report', { method: 'POST', body: JSON.stringify(report) }))
