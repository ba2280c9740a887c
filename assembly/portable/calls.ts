// What `redact` and `editQuery` do to one string. Each takes its UTF-8, and returns the end of the output or UNCHANGED.
import { SPAN_SIZE, setSpan, startOf } from './bytes/frames'
import { edit } from './values/edit'
import { Value } from './values/frames'
import { FRAMES } from './values/layout'
import { redact } from './values/redact'
import { copyRest, UNCHANGED } from './values/splice'
import { openSurroundings } from './values/surroundings'
import { readUrl } from './values/url'
import { openPlain } from './values/value'

export { fromWtf8, toWtf8 } from './bytes/wtf8'

export function redactText(from: i32, to: i32, out: i32): i32 {
  const splice = FRAMES + Value.Size
  const around = splice + SPAN_SIZE
  openPlain(FRAMES, 0, from, to)
  setSpan(splice, from, to)
  openSurroundings(from, to, around)
  const end = redact(FRAMES, splice, out, around)
  return end === out ? UNCHANGED : copyRest(splice, end)
}

export function editUrl(from: i32, to: i32, out: i32): i32 {
  const url = FRAMES + SPAN_SIZE
  setSpan(FRAMES, from, to)
  readUrl(from, to, 0, url)
  const end = edit(url, 0, FRAMES, out)
  return end === out && startOf(FRAMES) === from ? UNCHANGED : copyRest(FRAMES, end)
}
