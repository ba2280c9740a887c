// One value of a record, converted.
import { fromUtf8, isUtf8, percent, utf8 } from '../../../bytes.ts'
import { bytePieces, decodePieces, encodePieces, Fault, join, staysEscaped } from '../../../reference.ts'
import { decodeInCharset, encodeInCharset } from '../../../reference-charset.ts'

export const escapeBytes = (bytes: string) => bytes.replace(/./gs, (byte) => percent(byte.charCodeAt(0)))

/** The bytes with nothing decoded, but with the policy applied to those that are not UTF-8. */
export function asUtf8(bytes: string, invalid: string): string {
  if (isUtf8(bytes)) return bytes
  const pieces = decodePieces(bytes.replaceAll('%', '_'), true, true, { invalid })
  return utf8(join(pieces.map((piece) => (bytes[piece.at] === '%' ? { ...piece, output: '%' } : piece))))
}

/** Runs a conversion of text on UTF-8, and counts a fault's offset in bytes. */
function onText(bytes: string, convert): string {
  const text = fromUtf8(bytes)
  try {
    return utf8(convert(text))
  } catch (error) {
    throw error instanceof Fault ? new Fault(error.code, utf8(text.slice(0, error.offset)).length) : error
  }
}

export function encodeValue(bytes: string, options): string {
  const { binary, invalid, charset } = options
  if (charset)
    return onText(asUtf8(bytes, invalid === 'keep' ? 'throw' : invalid), (text) =>
      encodeInCharset(text, options),
    )
  return join(encodePieces(binary || invalid === 'keep' ? bytes : asUtf8(bytes, invalid), options))
}

function lastPass(bytes: string, options): string {
  const { binary, fallbackCharset } = options
  const fallsBack = fallbackCharset && !isUtf8(join(decodePieces(bytes, true, false, { invalid: 'keep' })))
  const charset = fallsBack ? fallbackCharset : options.charset
  if (!charset) return join(bytePieces(bytes, true, options, !binary))
  return onText(asUtf8(bytes, options.invalid), (text) =>
    decodeInCharset(text, false, { ...options, charset }),
  )
}

/** Only the first pass refuses a stray `%`, only the last applies the other options, and none adds a separator. */
export function decodeValue(bytes: string, options): string {
  const { times = 1, invalid, display, separators = '' } = options
  if (times === 1) return lastPass(bytes, options)
  if (invalid === 'throw' && /%(?![\da-f]{2})/i.test(bytes)) throw new Fault('STRAY_PERCENT', undefined)
  // An escape beyond ASCII can be no part of another, so it may as well wait for the last pass.
  const waits = (byte) => byte !== '%' && (separators.includes(byte) || staysEscaped(byte, { display }))
  for (let pass = 1; pass < times; pass++)
    bytes = bytes.replace(/%[0-7][\da-f]/gi, (escaped) =>
      waits(unescape(escaped)) ? escaped : unescape(escaped),
    )
  if (invalid === 'throw') refuseAllButStrays(bytes, options)
  return lastPass(bytes, { ...options, invalid: invalid === 'throw' ? 'keep' : invalid })
}

function refuseAllButStrays(bytes: string, options): void {
  try {
    lastPass(bytes.replace(/%(?![\da-f]{2})/gi, '%25'), options)
  } catch (error) {
    throw error instanceof Fault ? new Fault(error.code, undefined) : error
  }
}
