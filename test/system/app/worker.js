import * as codec from 'percent-codec'
import { conform } from './conformance.js'
import * as entries from './worker-entries.js'

export default {
  async test() {
    console.log(JSON.stringify({ ...(await conform(codec, entries)), hasBuffer: 'Buffer' in globalThis }))
  },
}
