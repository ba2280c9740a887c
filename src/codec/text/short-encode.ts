// Short strings are encoded in a plain loop: a trip through the engine would cost more.
import { Memory } from '../../engine/memory.ts'
import type { Rule } from '../../engine/rule.ts'

export const SHORT_TO_ENCODE = 32

/** Where `write` may start at the latest. */
export const SCRATCH_FULL = 4096

export const shortEncoder = /* @__PURE__ */ createEncoder()

/** The functions close over their scratch memory, whose address V8 can then compile in. */
function createEncoder() {
  const scratch = new Memory(new ArrayBuffer(SCRATCH_FULL + SHORT_TO_ENCODE * 10))
  const { view, bytes: b } = scratch

  /** Returns where the output ends, or -1 at a surrogate. It does not honour KEEP_ESCAPES. */
  function write(text: string, out: number, { expansions }: Rule): number {
    for (let i = 0; i < text.length; i++) {
      let code = text.charCodeAt(i)
      if (code >= 0x80) {
        if (code < 0x800) {
          view.setInt32(out, expansions[0xc0 | (code >> 6)], true)
          out += 3
        } else {
          if ((code & 0xf800) === 0xd800) return -1
          view.setInt32(out, expansions[0xe0 | (code >> 12)], true)
          view.setInt32(out + 3, expansions[0x80 | ((code >> 6) & 0x3f)], true)
          out += 6
        }
        code = 0x80 | (code & 0x3f)
      }
      const expansion = expansions[code]
      view.setInt32(out, expansion, true)
      out = (out + (expansion >> 24)) | 0
    }
    return out
  }

  function read(length: number): string {
    if (length > 24) return scratch.readAscii(0, length)
    // With a fixed number of arguments, this stays within compiled code.
    // biome-ignore format: eight to a row
    return String.fromCharCode(
      b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7],
      b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15],
      b[16], b[17], b[18], b[19], b[20], b[21], b[22], b[23],
    ).slice(0, length)
  }

  return { bytes: b, write, read }
}
