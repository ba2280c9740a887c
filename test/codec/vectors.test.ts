import { readdirSync } from 'node:fs'
import * as codec from 'percent-codec'
import { decode, decodeBytes, encode } from 'percent-codec'
import { charset } from 'percent-codec/charset'
import { expect } from 'vitest'
import { dataPath, dataTest, readData, readJson } from '../support/data.ts'
import { bytes } from '../support/helpers.ts'

const vectors = (path) => readJson(`conformance/${path}`).filter((entry) => typeof entry !== 'string')

dataTest("the project's cases", () => {
  for (const { why, call, args, result, error } of [
    'cases.json',
    'cases-forms.json',
    'cases-rewrite-calls.json',
  ].flatMap(readJson)) {
    if (error) expect(() => codec[call](...args), why).toThrow(expect.objectContaining(error))
    else expect(codec[call](...args), why).toEqual(result)
  }
})

dataTest('WPT: percent-encoding in each charset', () => {
  for (const { input, output } of vectors('wpt/percent-encoding.json')) {
    expect(encode(input, { set: 'whatwg-fragment' })).toBe(output['utf-8'])
    for (const [label, expected] of Object.entries(output)) {
      const options = { set: 'whatwg-special-query', charset: charset(label), invalid: 'replace' }
      expect(encode(input, options), label).toBe(expected)
    }
  }
})

const withoutNewlines = (input) => input.replace(/[\t\n\r]/g, '')
const isSpecial = (href) => /^(https?|wss?|ftp|file):/.test(href)
const encodeAs = (set, input) => encode(input, { set, invalid: 'replace' })
const querySet = (href) => (isSpecial(href) ? 'whatwg-special-query' : 'whatwg-query')

dataTest('WPT: the setters that pass a component through', () => {
  const setters = readJson('conformance/wpt/setters_tests.json')
  const encoders = {
    username: (value) => encodeAs('whatwg-userinfo', value),
    password: (value) => encodeAs('whatwg-userinfo', value),
    search: (value, href) => encodeAs(querySet(href), withoutNewlines(value).replace(/^\??/, '?')),
    hash: (value) => encodeAs('whatwg-fragment', withoutNewlines(value).replace(/^#?/, '#')),
    pathname: (value) => encodeAs('whatwg-path', withoutNewlines(value).replace(/^\/?/, '/')),
  }
  let checked = 0
  for (const [part, encodePart] of Object.entries(encoders)) {
    for (const { href, new_value: value, expected } of setters[part]) {
      const parserSteps =
        part === 'pathname' && (!/^\w+:\//.test(href) || /\\|(^|\/)(\.|%2e)+(\/|$)/i.test(value))
      if (!expected[part] || !value || parserSteps) continue
      expect(encodePart(value, href), `${part} ${JSON.stringify(value)}`).toBe(expected[part])
      checked++
    }
  }
  expect(checked).toBeGreaterThan(50)
})

dataTest('WPT: the queries and fragments of parsed URLs', () => {
  let checked = 0
  for (const { input, href, search, hash } of vectors('wpt/urltestdata.json')) {
    const trimmed = withoutNewlines(input).replace(/[^!-\uffff]+$/, '')
    const [, query, fragment] = /^[^?#]*(\?[^#]*)?(#.*)?$/s.exec(trimmed)
    if (search && query) expect(encodeAs(querySet(href), query), input).toBe(search)
    if (hash && fragment) expect(encodeAs('whatwg-fragment', fragment), input).toBe(hash)
    if ((search && query) || (hash && fragment)) checked++
  }
  expect(checked).toBeGreaterThan(90)
})

dataTest('WPT: the bodies of data: URLs', () => {
  const plain = vectors('wpt/data-urls.json').filter(([input, type]) => type && !/base64/i.test(input))
  expect(plain.length).toBeGreaterThan(30)
  for (const [input, , body] of plain) {
    const data = input.slice(input.indexOf(',') + 1).replace(/#.*/s, '')
    expect([...decodeBytes(bytes(data), { invalid: 'replace' })], input).toEqual(body)
  }
})

dataTest('AWS Signature Version 4: canonical paths and queries', () => {
  const folders = readdirSync(dataPath('conformance/aws-sigv4')).filter((name) => /^(get|post)-/.test(name))
  expect(folders).toHaveLength(13)
  for (const folder of folders) {
    const [, path, query = ''] = /^\w+ ([^?\n]*)(?:\?(.*))? HTTP/.exec(
      readData(`conformance/aws-sigv4/${folder}/request.txt`),
    )
    const pairs = query
      ? query.split('&').map((pair) => pair.split('=').map((part) => encode(decode(part))))
      : []
    pairs.sort((a, b) => (a.join('\0') < b.join('\0') ? -1 : 1))
    const canonical = readData(`conformance/aws-sigv4/${folder}/header-canonical-request.txt`).split('\n')
    expect([encode(path, { keep: '/' }), pairs.map((pair) => pair.join('=')).join('&')], folder).toEqual(
      canonical.slice(1, 3),
    )
  }
})

dataTest('RFC 9651: display strings', () => {
  let refused = 0
  for (const { name, raw, expected, canonical, must_fail: mustFail } of vectors(
    'rfc9651/display-string.json',
  )) {
    const content = /^%"(.*)"$/s.exec(raw.join(', '))?.[1]
    if (!mustFail) {
      expect(decode(content), name).toBe(expected[0].value)
      const encoded = encode(expected[0].value, { set: 'whatwg-c0', escape: '%"', hex: 'lower' })
      expect(`%"${encoded}"`, name).toBe((canonical ?? raw).join(', '))
    } else if (/invalid|bad|truncated/.test(name) && content?.includes('%')) {
      expect(() => decode(content), name).toThrow(codec.PercentError)
      refused++
    }
  }
  expect(refused).toBeGreaterThan(4)
})
