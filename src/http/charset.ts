// Which charset a request's body is in. Labels are often wrong, so the bytes are checked too.
import { decodeBytes } from '../codec/bytes.ts'
import { PercentError } from '../codec/errors.ts'
import { checkCharset, type LegacyCodec } from '../codec/legacy/option.ts'
import { PERCENT, SPACE } from '../engine/ascii.ts'
import { formError } from '../form/errors.ts'
import { parseWith } from '../form/parse.ts'
import { readFlat } from '../form/read.ts'
import type { NestedForm } from '../form/results.ts'
import { type FormSettings, formSettings } from '../form/settings.ts'

export function isUtf8Label(label: string): boolean {
  return /^(?:utf-?8|unicode-1-1-utf-8|unicode11utf8|(?:x-)?unicode20utf8)$/.test(label)
}

/** Whether the bytes that a body stands for, escaped or raw, are UTF-8. */
export function isSoundUtf8(body: Uint8Array): boolean {
  const bytes = decodeBytes(body, { invalid: 'keep' })
  // The engine validates, since not every runtime has a TextDecoder. Each `%` is removed first, or it would be decoded.
  for (let i = 0; i < bytes.length; i++) if (bytes[i] === PERCENT) bytes[i] = SPACE
  try {
    decodeBytes(bytes, { binary: false })
    return true
  } catch {
    return false
  }
}

/** The legacy charset that a label names, if it names one. The tables load on first need. */
export async function findCharset(label: string | undefined): Promise<LegacyCodec | undefined> {
  if (label === undefined || isUtf8Label(label)) return undefined
  const { charset } = await import('../charset.ts')
  try {
    return checkCharset(charset(label))
  } catch {
    return undefined
  }
}

/**
 * The packages that the adapters replace read every body as UTF-8, so a label is used only if the body is not UTF-8.
 */
export async function charsetIfNotUtf8(body: Uint8Array, label: string | undefined) {
  return label === undefined || isUtf8Label(label) || isSoundUtf8(body) ? undefined : findCharset(label)
}

/** Refuses a label that it cannot honour, before any body is read. `chosen` says that the caller gave a charset. */
export async function bodyParser(
  settings: FormSettings,
  label: string | undefined,
  chosen: boolean,
): Promise<(body: Uint8Array) => NestedForm | Promise<NestedForm>> {
  if (label === undefined) return (body) => (chosen ? parseWith : parseUnlabelled)(body, settings)
  const declared = await findCharset(label)
  if (!declared && !isUtf8Label(label)) {
    throw formError('UNSUPPORTED', "The request's charset is unknown or, like UTF-16, cannot carry a form")
  }
  return (body) => {
    // Clients send `iso-8859-1` and `us-ascii` without meaning them.
    const charset = declared?.name === 'windows-1252' && isSoundUtf8(body) ? undefined : declared
    return parseWith(body, { ...settings, charset })
  }
}

/** Browsers fill in `_charset_`, and payment gateways send `charset`. Most bodies have neither, and are read once. */
async function parseUnlabelled(body: Uint8Array, settings: FormSettings): Promise<NestedForm> {
  let form: NestedForm | undefined
  try {
    form = parseWith(body, settings)
  } catch (error) {
    // Either error may come from the wrong charset, since escapes that stay as written also make a name longer.
    if (!(error instanceof PercentError) || !/INVALID_UTF8|NAME_TOO_LONG/.test(error.code)) throw error
  }
  const fields = form ?? readFlat(body, formSettings({ invalid: 'replace', maxFields: settings.maxFields }))
  const labels = new Set([fields._charset_ || fields.charset].flat())
  const [label] = labels
  const named = labels.size === 1 && typeof label === 'string' ? label.toLowerCase() : undefined
  const charset = await charsetIfNotUtf8(body, named)
  return (!charset && form) || parseWith(body, { ...settings, charset })
}
