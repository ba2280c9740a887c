// Requests, forms and clicks made from the samples. Most of the requests have a query.

import { encode } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { seeded } from '../inputs.ts'
import type { Samples } from './inputs.ts'

const SOURCES = ['google', 'newsletter', 'facebook', 'partner+site']
const ROWS = 10_000
export const CLICKS_HEADER = 'id,day,url,n\n'

export const lines = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${make(index)}\n`).join('')

export const inUtf8 = (text: string) => encode(text, { set: 'form' })
export const inGbk = (text: string) =>
  encode(text, { set: 'form', charset: charset('gbk'), invalid: 'replace' })

export class Traffic {
  private readonly random = seeded(2)
  private readonly entries: string[]

  constructor(private readonly samples: Samples) {
    this.entries = samples.log.trimEnd().split('\n')
  }

  title(length = 20): string {
    const { titles } = this.samples
    return [...titles[this.random(titles.length)]].slice(0, 4 + this.random(length)).join('')
  }

  query(spell = inUtf8): string {
    const { random } = this
    const campaign = random(2) ? `&utm_source=${SOURCES[random(4)]}&utm_campaign=sale${random(50)}` : ''
    return `q=${spell(this.title())}&page=${random(20)}${campaign}`
  }

  /** The sample's log, with a query in four requests of five. `extra` adds to it. */
  log(extra: (index: number) => string = () => '', spell = inUtf8): string {
    return lines(ROWS, (i) => {
      const query = i % 5 === 4 ? '' : `?${this.query(spell)}`
      return this.entries[i % this.entries.length].replace(/(\?\S*)? HTTP/, () => `${query}${extra(i)} HTTP`)
    })
  }

  /** The same requests as IIS or CloudFront write them. */
  directedLog(gap: string, lineEnd = ''): string {
    const fields = (i: number) => [
      '2026-01-01',
      '10:00:00',
      `192.0.2.${i % 255}`,
      'GET',
      `/items/${this.random(1e5)}`,
      this.query(),
      '443',
      '-',
      'Mozilla/5.0+(X11;+Linux+x86_64)+AppleWebKit/537.36+Chrome/140.0',
      'https://example.com/',
      '200',
      `${i % 900}`,
    ]
    const names =
      'date time c-ip cs-method cs-uri-stem cs-uri-query s-port cs-username cs(User-Agent) cs(Referer) sc-status time-taken'
    return `#Fields: ${names}${lineEnd}\n${lines(ROWS, (i) => fields(i).join(gap) + lineEnd)}`
  }

  /** Forms with a list of checkboxes. */
  forms(name = 'topics'): string {
    const boxes = () =>
      Array.from({ length: 2 + this.random(3) }, () => `${name}=t${this.random(30)}`).join('&')
    return lines(ROWS, (i) => `name=${inUtf8(this.title())}&email=u${i}%40example.com&${boxes()}&ok=on`)
  }

  url(): string {
    return `https://shop.example.com/items/${this.random(1e5)}?${this.query()}`
  }

  /** The cells of a click. */
  click(index: number): (string | number)[] {
    return [index, '2026-01-01', this.url(), index % 97]
  }

  clicks(): string {
    return this.rows((index) => `${this.click(index)}`)
  }

  rows(make: (index: number) => string): string {
    return lines(ROWS, make)
  }
}
