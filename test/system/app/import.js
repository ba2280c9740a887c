import * as codec from 'percent-codec'
import { conform } from './conformance.js'
import * as entries from './on-node.js'

const hasRequest = !process.env.WITHOUT_REQUEST
conform(codec, entries, { hasRequest }).then((report) => console.log(JSON.stringify(report)))
