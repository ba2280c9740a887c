import * as codec from 'percent-codec'
import { conform } from './conformance.js'

export default {
  async test() {
    console.log(JSON.stringify({ ...(await conform(codec)), hasBuffer: 'Buffer' in globalThis }))
  },
}
