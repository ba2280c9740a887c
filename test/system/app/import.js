import * as codec from 'percent-codec'
import { conform } from './conformance.js'

const hasRequest = !process.env.WITHOUT_REQUEST
conform(codec, { hasRequest }).then((report) => console.log(JSON.stringify(report)))
