// Forms, queries and URLs, whose values are pieces of the samples.
import querystring from 'node:querystring'
import encodeurl from 'encodeurl'
import fastQuerystring from 'fast-querystring'
import * as codec from 'percent-codec'
import * as pure from 'percent-codec/pure'
import ourQs from 'percent-codec/qs'
import ourQuerystring from 'percent-codec/querystring'
import * as picoquery from 'picoquery'
import qs from 'qs'
import { ownCopy } from '../inputs.ts'
import { maskWithUrl, withUrl } from '../secrets.ts'
import type { Contest } from './contest.ts'
import { inGroups, piecesAs } from './strings.ts'

type Form = Record<string, string>

/** Objects as `JSON.parse` makes them, with values of 24 characters. */
const formsOf = (text: string, size: number): Form[] =>
  inGroups(piecesAs()(text, 24), size).map((values) =>
    JSON.parse(JSON.stringify(Object.fromEntries(values.map((value, i) => [`field_${i}`, value])))),
  )

const onForms = { unit: 'fields', sizes: [1, 2, 3, 8, 24, 100] }

const reading = (call: string, peer: string, ours, theirs): Contest => ({
  ...onForms,
  call,
  peer,
  inputs: (text, size) => formsOf(text, size).map((form) => ownCopy(new URLSearchParams(form).toString())),
  ours,
  theirs,
  canonical: JSON.stringify,
})

const writing = (call: string, peer: string, ours, theirs): Contest => ({
  ...onForms,
  call,
  peer,
  inputs: formsOf,
  ours,
  theirs,
})

const FLAT = { nesting: false }
const LIBRARIES = 'Four libraries'

const readingForms = (call: string, ours): Contest<string> => ({
  ...reading(call, LIBRARIES, ours, (body) => Object.fromEntries(new URLSearchParams(body))),
  others: [fastQuerystring.parse, querystring.parse, (body) => picoquery.parse(body, FLAT)],
})

const writingForms: Contest<Form> = {
  ...writing('`stringifyForm`', LIBRARIES, codec.stringifyForm, (form) =>
    new URLSearchParams(form).toString(),
  ),
  others: [fastQuerystring.stringify, querystring.stringify, (form) => picoquery.stringify(form, FLAT)],
  canonical: (body: string) => new URLSearchParams(body).toString(),
}

// biome-ignore format: a contest to a row
export const FORMS = [
  readingForms('`parseForm`', codec.parseForm),
  readingForms('`parseForm` without Wasm', pure.parseForm),
  reading('`parseFormEntries`', '`URLSearchParams`', codec.parseFormEntries, (body) => [...new URLSearchParams(body)]),
  writingForms,
  reading('`querystring.parse`', "Node's", ourQuerystring.parse, querystring.parse),
  writing('`querystring.stringify`', "Node's", ourQuerystring.stringify, querystring.stringify),
  reading('`qs.parse`', 'qs', ourQs.parse, qs.parse),
  writing('`qs.stringify`', 'qs', ourQs.stringify, qs.stringify),
]

const onValues = { unit: 'characters', sizes: [4, 16, 32, 64, 256] }
const link = (value: string) => `https://h.example/wiki/of-${value}?from=${value}`
const encodedLink = (value: string) => link(encodeURIComponent(value))
/** The peers leave a stray `%`, drop or keep controls, and read these marks as structure. */
const rawLink = (value: string) => link(value.replace(/[\p{Cc}#%.[\\\]^|]/gu, '-'))
const decoded = (text: string) => codec.decode(text, { invalid: 'keep' })
const ENTITIES = { '&': '&amp;', "'": '&#39;' }

/** `URL` writes this back as it is. */
const signedLink = (value: string) =>
  `https://h.example/s?${new URLSearchParams({ q: value.replace(/[@=]/g, '-'), token: 'a1b2c3d4e5f6' })}`

export const URLS: Contest<string>[] = [
  {
    ...onValues,
    call: '`redact`',
    peer: '`URL`',
    inputs: piecesAs(signedLink),
    ours: codec.redact,
    theirs: maskWithUrl,
  },
  {
    ...onValues,
    call: '`editQuery`',
    peer: '`URL`',
    inputs: piecesAs(signedLink),
    ours: (text) => codec.editQuery(text, { set: { page: 2 } }),
    theirs: (text) => withUrl(text, (query) => query.set('page', '2')),
  },
  {
    ...onValues,
    call: '`parseQuery`',
    peer: '`URL`',
    inputs: piecesAs(signedLink),
    ours: codec.parseQuery,
    theirs: (text) => Object.fromEntries(new URL(text).searchParams),
    canonical: JSON.stringify,
  },
  {
    ...onValues,
    call: '`url`',
    peer: 'A template and the built-in',
    inputs: piecesAs(),
    ours: (value) => codec.url`https://h.example/wiki/of-${value}?from=${value}`,
    theirs: (value) =>
      `https://h.example/wiki/of-${encodeURIComponent(value)}?from=${encodeURIComponent(value)}`,
    canonical: decoded,
  },
  {
    ...onValues,
    call: '`encodeUrl`',
    peer: 'encodeurl',
    inputs: piecesAs(rawLink),
    ours: codec.encodeUrl,
    theirs: encodeurl,
  },
  {
    ...onValues,
    call: '`toHref`',
    peer: 'encodeurl, `replace`',
    inputs: piecesAs(rawLink),
    ours: codec.toHref,
    theirs: (text) => encodeurl(text).replace(/[&']/g, (character) => ENTITIES[character]),
  },
  {
    ...onValues,
    call: '`normalizeUrl`',
    peer: '`new URL(text).href`',
    inputs: piecesAs(encodedLink),
    ours: codec.normalizeUrl,
    theirs: (text) => new URL(text).href,
    canonical: decoded,
  },
  {
    ...onValues,
    call: '`toIri`',
    peer: '`decodeURI`',
    inputs: piecesAs((value) => encodedLink(value.replaceAll('%', '-'))),
    ours: codec.toIri,
    theirs: decodeURI,
    canonical: decoded,
  },
  {
    ...onValues,
    call: '`splitUrl`',
    peer: '`URL`, `split`',
    inputs: piecesAs((value) => encodedLink(value.replaceAll("'", '-'))),
    ours: codec.splitUrl,
    theirs(text) {
      const { protocol, hostname, pathname, search } = new URL(text)
      const segments = pathname
        .slice(1)
        .split('/')
        .map((name) => ({ name }))
      const query = search
        .slice(1)
        .split('&')
        .map((field) => field.split('='))
      return { scheme: protocol.slice(0, -1), host: hostname, segments, query }
    },
  },
]
