// A multipart body is split by the runtime's own parser, and then read as any other pairs are.
import { LF } from '../engine/ascii.ts'
import { REPLACE } from '../engine/flags.ts'
import { formError } from '../form/errors.ts'
import type { FieldValue } from '../form/fields.ts'
import { parsePairs } from '../form/pairs.ts'
import type { NestedForm } from '../form/results.ts'
import type { FormSettings } from '../form/settings.ts'
import { unreadable } from './body.ts'
import { parameterOf } from './headers.ts'

export async function parseMultipart(
  body: Uint8Array,
  contentType: string,
  settings: FormSettings,
): Promise<NestedForm<FieldValue>> {
  // Deno's parser leaves out a last part that is cut short, with no error.
  if (!hasLine(body, `--${parameterOf(contentType, 'boundary')}--`)) throw malformed(undefined)
  const response = new Response(body as Uint8Array<ArrayBuffer>, { headers: { 'content-type': contentType } })
  const pairs = await response.formData().catch((cause) => Promise.reject(malformed(cause)))
  const form = parsePairs(pairs, settings)
  if (!(settings.rule.flags & REPLACE) && hasLostText(pairs, body)) {
    throw formError(
      'INVALID_UTF8',
      "A field of the multipart body is not UTF-8; invalid: 'replace' accepts it",
    )
  }
  return form
}

const malformed = (cause: unknown) =>
  unreadable('The request body is cut short, or is not multipart as its Content-Type says', cause)

/** Whether a line of the body starts with `text`. It is looked for from the end. */
function hasLine(body: Uint8Array, text: string): boolean {
  for (let start = body.length - text.length; start >= 0; start--) {
    if (start > 0 && body[start - 1] !== LF) continue
    let same = 0
    while (same < text.length && body[start + same] === text.charCodeAt(same)) same++
    if (same === text.length) return true
  }
  return false
}

/** The runtime writes U+FFFD for bytes that are not UTF-8. It has done so if there are more than were sent. */
function hasLostText(pairs: FormData, body: Uint8Array): boolean {
  let count = 0
  for (const [name, value] of pairs) {
    count += replacementsIn(name) + (typeof value === 'string' ? replacementsIn(value) : 0)
  }
  for (let i = 2; count > 0 && i < body.length; i++) {
    if (body[i - 2] === 0xef && body[i - 1] === 0xbf && body[i] === 0xbd) count--
  }
  return count > 0
}

const replacementsIn = (text: string) => text.length - text.replaceAll('\ufffd', '').length
