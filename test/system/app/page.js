import * as codec from 'percent-codec'
import { conform } from './conformance.js'

const violations = []
document.addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI))

// Violations are reported by a later task.
const pause = () => new Promise((resolve) => setTimeout(resolve, 100))

window.report = conform(codec).then((report) => pause().then(() => ({ ...report, violations })))
