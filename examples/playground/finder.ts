// The command's way of reading a text, which the package does not export. serve.ts bundles it as finder.js.
import { callsBinary } from '#binary'
import { endOf, setSpan, startOf } from '../../assembly/portable/bytes/frames.ts'
import { SPARE_ROOM } from '../../assembly/portable/bytes/output.ts'
import { edit } from '../../assembly/portable/values/edit.ts'
import { Read, Reading } from '../../assembly/portable/values/frames.ts'
import { Conversion, FRAMES, VALUES_END } from '../../assembly/portable/values/layout.ts'
import { Known, readFoundUrl, readValue, Shape } from '../../assembly/portable/values/reading.ts'
import { Spelling } from '../../assembly/portable/values/spelling.ts'
import { copyRest } from '../../assembly/portable/values/splice.ts'
import { nextUrl, openText } from '../../assembly/portable/values/text.ts'
import { openPart, openPlain } from '../../assembly/portable/values/value.ts'
import { decode, encodeBytes } from '../../dist/index.js'
import { Instance } from '../../src/engine/instance.ts'
import { writePatterns } from '../../src/engine/patterns.ts'
import type { Callbacks } from '../../src/engine/plain/callbacks.ts'
import { setWord } from '../../src/engine/plain/memory.ts'
import { enter } from '../../src/engine/plain/module.ts'
import { editing } from '../../src/url/changes.ts'

const VALUE = FRAMES
const SEARCH = FRAMES + Read.Search
const READING = FRAMES + Read.Result
const FOUND = READING + Reading.Within
const SPLICE = FRAMES + Read.Size

const instance = new Instance({ binary: callsBinary, plain: () => ({ kernels: {}, enter }), pages: 16 })
instance.callbacks = { growMemory: (out, count) => instance.grow(out + count + SPARE_ROOM) } as Callbacks
instance.enter()
writePatterns(instance.memory, editing({ dropTracking: true }).patterns)

/** Lays out the text, then room for a copy with its escapes undone. Returns where output can go. */
function open(text: string): number {
  const size = text.length * 3 + SPARE_ROOM
  const out = VALUES_END + 2 * size
  instance.grow(out + SPARE_ROOM)
  const end = VALUES_END + instance.memory.writeUtf8(text, VALUES_END)
  setWord(Conversion.Room, VALUES_END + size)
  openPlain(VALUE, 0, VALUES_END, end)
  return out
}

function forEachUrl(visit: () => void): void {
  openText(startOf(VALUE), endOf(VALUE), false, SEARCH)
  while (nextUrl(SEARCH)) {
    readFoundUrl(VALUE, SEARCH, READING)
    visit()
  }
}

/** A log's `\xE9` gives a byte that is no UTF-8. The round trip turns only such bytes into escapes. */
function textAt(from: number, to: number): string {
  const escaped = encodeBytes(instance.memory.bytes.subarray(from, to))
  return decode(new TextDecoder().decode(escaped), { invalid: 'keep' })
}

/** `links` are what `--urls` finds. `whole` is the text with `&amp;` undone, if `parse` would read it as one URL. */
export function readText(text: string): { whole?: string; links: string[] } {
  open(text)
  const links: string[] = []
  const found = () => textAt(startOf(FOUND), endOf(FOUND))
  forEachUrl(() => links.push(found()))

  const shape = readValue(VALUE, Known.Nothing, READING)
  // A form's links are its values. With white space, it is more likely a log line of keys and values.
  if (shape === Shape.Form && !/\s/.test(text)) return { links: [] }
  const isList = links.length > 1 && text.includes('\n')
  if (shape !== Shape.Url || isList) return { links }
  openPart(FOUND, VALUE, startOf(VALUE), endOf(VALUE), Spelling.Markup)
  return { whole: found(), links }
}

/** What `edit --drop-tracking` makes of a text, with `--form` or else with `--urls`. */
export function dropTracking(text: string, isForm: boolean): string {
  const out = open(text)
  let end = out
  const drop = () => {
    end = edit(READING, FOUND, SPLICE, end)
  }
  setSpan(SPLICE, startOf(VALUE), endOf(VALUE))
  if (isForm) {
    readValue(VALUE, Known.Form, READING)
    drop()
  } else forEachUrl(drop)
  return textAt(out, copyRest(SPLICE, end))
}
