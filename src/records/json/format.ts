import { Buffer } from 'node:buffer'
import { FORMAT_JSON } from '../../engine/records.ts'
import { CONTROLS } from '../converter.ts'
import { KEEP, moved, remedy } from '../errors.ts'
import type { Convert, Scan, Span } from '../format.ts'
import type { Job } from '../job.ts'
import { LineFormat } from '../lines.ts'
import { compilePaths, type PathNode, serializePaths } from './paths.ts'
import {
  badEscape,
  escapeLength,
  escapeString,
  isHalfPair,
  locateInString,
  notJson,
  readString,
  stringValue,
} from './strings.ts'
import { skipSpace, walkJson } from './walk.ts'

const COPY = remedy('invalid', 'keep', 'to pass over such lines')

/** Lines of JSON, with strings at the chosen paths. */
export class JsonFormat extends LineFormat {
  override readonly special = `${CONTROLS}"\\`
  private readonly root: PathNode

  constructor(private readonly job: Job) {
    super()
    this.root = compilePaths(job.fields)
    this.finding = {
      format: FORMAT_JSON,
      traits: 0,
      separator: 0,
      marks: '"\\\n',
      choice: serializePaths(this.root),
    }
  }

  protected override scanLine(bytes: Buffer, start: number, end: number, scan: Scan): void {
    /** For each open list or object: its node, and its next index if it is a list. */
    const open: { node: PathNode | undefined; index: number | undefined }[] = []
    let node: PathNode | undefined = this.root
    function startValue(): void {
      const parent = open.at(-1)
      if (parent?.index !== undefined) node = parent.node?.items.get(parent.index++) ?? parent.node?.anyItem
    }

    scan.isBlank = skipSpace(bytes, start, end) === end
    const fault = walkJson(bytes, start, end, {
      open(_, isList) {
        startValue()
        open.push({ node, index: isList ? 0 : undefined })
      },
      close: () => open.pop(),
      key(from, to) {
        const keys = open[open.length - 1].node?.keys
        const [key, read] = keys ? readString(bytes, from, to) : []
        node = key && read === to ? keys?.get(key.toString('latin1')) : undefined
      },
      scalar: (from, to, kind) => {
        startValue()
        if (!node?.bits || kind === 'other') return
        this.found |= node.bits
        if (kind === 'string') scan.spans.push({ start: from, end: to, quoted: true })
      },
    })
    if (fault < 0) return
    if (!this.job.lenient) throw notJson(bytes, fault, end, COPY)
    scan.spans = []
  }

  override valueIn(bytes: Buffer, { start, end }: Span): Buffer {
    return stringValue(bytes, start, end, this.job.options.invalid === 'replace')
  }

  override locate(bytes: Buffer, { start }: Span, offset: number): number {
    return locateInString(bytes, start, offset)
  }

  override rewrite(bytes: Buffer, span: Span, convert: Convert): Buffer | undefined {
    const { command, lenient, options } = this.job
    const encodes = command === 'encode'
    const parts: Buffer[] = []
    // An escape that has no UTF-8 is copied, and the text on each side of it is a value of its own.
    for (let from = span.start, next: number; from < span.end; from = next) {
      const replaces = encodes && options.invalid === 'replace'
      const [value, end] = replaces
        ? [this.valueIn(bytes, span), span.end]
        : readString(bytes, from, span.end)
      let result: Buffer
      try {
        result = convert(value)
      } catch (error) {
        throw moved(error, (offset) => locateInString(bytes, from, offset))
      }
      if (end < span.end && (isHalfPair(bytes, end) ? encodes : !lenient)) throw badEscape(bytes, end, KEEP)
      next = end < span.end ? end + escapeLength(bytes, end) : end
      parts.push(
        result.equals(value) ? bytes.subarray(from, end) : Buffer.from(escapeString(result)),
        bytes.subarray(end, next),
      )
    }
    return Buffer.concat(parts)
  }
}
