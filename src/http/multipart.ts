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
  const pairs = await split(body, contentType)
  const form = parsePairs(pairs, settings)
  // The runtime writes U+FFFD for bytes that are not UTF-8. One that was sent as such is gone on a second reading.
  const mayHaveLostText = !(settings.rule.flags & REPLACE) && hasReplacement(pairs)
  if (mayHaveLostText && hasReplacement(await split(withoutReplacements(body), contentType))) {
    throw formError(
      'INVALID_UTF8',
      "A field or a file's name in the multipart body is not UTF-8; invalid: 'replace' accepts it",
    )
  }
  return form
}

function split(body: Uint8Array, contentType: string): Promise<FormData> {
  const response = new Response(body as Uint8Array<ArrayBuffer>, { headers: { 'content-type': contentType } })
  return response.formData().catch((cause) => Promise.reject(malformed(cause)))
}

const malformed = (cause: unknown) =>
  unreadable('The request body is cut short, or is not multipart as its Content-Type says', cause)

function hasAt(body: Uint8Array, start: number, text: string): boolean {
  for (let i = 0; i < text.length; i++) if (body[start + i] !== text.charCodeAt(i)) return false
  return true
}

/** Whether a line of the body starts with `text`. It is looked for from the end. */
function hasLine(body: Uint8Array, text: string): boolean {
  for (let start = body.length - text.length; start >= 0; start--) {
    if ((start === 0 || body[start - 1] === LF) && hasAt(body, start, text)) return true
  }
  return false
}

function hasReplacement(pairs: FormData): boolean {
  return [...pairs].some(([name, value]) =>
    `${name}${typeof value === 'string' ? value : value.name}`.includes('\ufffd'),
  )
}

/** A copy with U+FFFC for each U+FFFD, whether it is raw or, as in a `filename*`, escaped. */
function withoutReplacements(body: Uint8Array): Uint8Array {
  const copy = new Uint8Array(body)
  for (const spelling of ['\xef\xbf\xbd', '%EF%BF%BD']) {
    const first = spelling.charCodeAt(0)
    for (let at = body.indexOf(first); at >= 0; at = body.indexOf(first, at + 1)) {
      if (hasAt(body, at, spelling)) copy[at + spelling.length - 1]--
    }
  }
  return copy
}
