import { engine } from '../../dist/index.js'
import { listCharsets } from './charsets.js'
import { showDecoded } from './decode.js'
import { find } from './dom.js'
import { showEncoded } from './encode.js'
import { goBack, goForward, leaveTrail } from './trail.js'
import { showUrl } from './url.js'

const { name, reason } = engine()
find('#engine').textContent = name === 'wasm' ? 'WebAssembly SIMD' : `JavaScript (${reason})`

listCharsets(find('#decode-charset'))
listCharsets(find('#url-charset'))
find('#url-back').addEventListener('click', goBack)
find('#url-forward').addEventListener('click', goForward)
find('#url-input').addEventListener('input', leaveTrail)

for (const [selector, show] of [
  ['#encode-input', showEncoded],
  ['#decode-input', showDecoded],
  ['#url-input', showUrl],
]) {
  find(selector).closest('section').addEventListener('input', show)
  // After Back, the browser restores the checkbox later than this script runs, and sends no input event.
  window.addEventListener('pageshow', show)
  show()
}
