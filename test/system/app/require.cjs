const codec = require('percent-codec')
const entries = require('./on-node.cjs')

const hasRequest = !process.env.WITHOUT_REQUEST
import('./conformance.js')
  .then(({ conform }) => conform(codec, entries, { hasRequest }))
  .then((report) => console.log(JSON.stringify(report)))
