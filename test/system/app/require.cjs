const codec = require('percent-codec')

const hasRequest = !process.env.WITHOUT_REQUEST
import('./conformance.js')
  .then(({ conform }) => conform(codec, { hasRequest }))
  .then((report) => console.log(JSON.stringify(report)))
