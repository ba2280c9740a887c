import fc from 'fast-check'
import { parseForm, stringifyForm } from 'percent-codec'
import qs from 'qs'
import { expect, test } from 'vitest'
import { dataTest, readData } from '../support/data.ts'
import { bytes, range } from '../support/helpers.ts'

const nested = (body, options) => parseForm(body, { nested: true, ...options })

function inheritsNothing(value) {
  if (typeof value === 'string') return true
  return (
    (Array.isArray(value) || Object.getPrototypeOf(value) === null) &&
    Object.values(value).every(inheritsNothing)
  )
}

test.each([
  ['u[n]=1&t[]=x', { u: { n: '1' }, t: ['x'] }],
  ['u%5Bn%5D=1&u[n]=2', { u: { n: ['1', '2'] } }],
  ['a[2]=z&a[0]=x&a[1]=y', { a: ['x', 'y', 'z'] }],
  ['user[17]=x', { user: { 17: 'x' } }],
  ['a[0]=x&a[2]=y', { a: { 0: 'x', 2: 'y' } }],
  ['a[0]=x&a[b]=y', { a: { 0: 'x', b: 'y' } }],
  [
    'a[00]=x&b[-1]=y&c[4294967294]=z&c[99]=w',
    { a: { '00': 'x' }, b: { '-1': 'y' }, c: { 4294967294: 'z', 99: 'w' } },
  ],
  ['a[0][x]=1&a[1][x]=2&a[0][y]=3', { a: [{ x: '1', y: '3' }, { x: '2' }] }],
  ['a[][x]=1&a[][y]=2&b[][]=3', { a: [{ x: '1', y: '2' }], b: [['3']] }],
  ['a[][x]=1&a[][y]=2&a[][x]=3&a[][x][y]=4', { a: [{ x: '1', y: '2' }, { x: '3' }, { x: { y: '4' } }] }],
  ['a[]=1&a[][x]=2&a[]=3&a[][y]=4', { a: ['1', { x: '2' }, '3', { y: '4' }] }],
  ['a[]=x&a[0]=y&a[]=z', { a: [['x', 'y'], 'z'] }],
  ['a[5]=x&a[]=y', { a: { 5: 'x', 6: 'y' } }],
  ['a[999999999]=x&a[]=y&a[1000000000]=z', { a: [{ 999999999: 'x', 1000000000: 'z' }, 'y'] }],
  ['a[]=1&a=2&a[]=3', { a: ['1', '2', '3'] }],
  ['a[0]=x&a[]=y', { a: ['x', 'y'] }],
  ['a=1&a[]=2&a=3', { a: ['1', '2', '3'] }],
  ['a=1&a[b]=2&a[c]=3', { a: ['1', { b: '2', c: '3' }] }],
  ['a[b]=2&a=1', { a: [{ b: '2' }, '1'] }],
  [
    'a[=1&b]=2&[c]=3&d[e]f=4&g[[h]]=5&i][j]=6',
    { 'a[': '1', 'b]': '2', '[c]': '3', 'd[e]f': '4', 'g[[h]]': '5', 'i][j]': '6' },
  ],
  ['constructor[prototype][x]=1&a[length]=2', { constructor: { prototype: { x: '1' } }, a: { length: '2' } }],
])('%s', (body, expected) => {
  for (const input of [body, bytes(body), body]) {
    expect(JSON.stringify(nested(input))).toBe(JSON.stringify(expected))
    expect(inheritsNothing(nested(input))).toBe(true)
  }
})

test('a list stays a list at any length', () => {
  const items = range(0, 5000).map(String)
  expect(
    nested(
      items
        .map((i) => `a[${i}]=${i}`)
        .reverse()
        .join('&'),
    ).a,
  ).toEqual(items)
})

test.each([
  ['__proto__=1', {}, 'UNSAFE_NAME', 0],
  ['x=1&&a[%5F_proto__][b]=1', {}, 'UNSAFE_NAME', 5],
  [`x=1&a${'[b]'.repeat(33)}=1`, {}, 'TOO_DEEP', 4],
  ['a[b]=1&a[b][]=1', { maxDepth: 1 }, 'TOO_DEEP', 7],
])('%s is refused', (body, options, code, offset) => {
  expect(() => nested(body, options)).toThrow(expect.objectContaining({ code, offset, status: 400 }))
})

test('maxFields bounds the objects and lists too, counted apart from the fields', () => {
  expect(nested('a[b][c]=1&a[b][d]=2&e[]=3', { maxFields: 3 })).toEqual({
    a: { b: { c: '1', d: '2' } },
    e: ['3'],
  })
  expect(() => nested('a[b][c]=1&e[][]=3', { maxFields: 3 })).toThrow(
    expect.objectContaining({ code: 'TOO_MANY_FIELDS', offset: 10, status: 413 }),
  )
  const deep = range(0, 10_000).map((i) => `k${i}${'[a]'.repeat(32)}`)
  expect(() => nested(deep.join('&'))).toThrow('100000 objects and lists')
})

test('depth costs no stack once its limits are lifted', () => {
  const lifted = {
    maxDepth: Number.POSITIVE_INFINITY,
    maxFields: Number.POSITIVE_INFINITY,
    maxNameLength: Number.POSITIVE_INFINITY,
  }
  let value = nested(`a${'[a]'.repeat(100_000)}=end`, lifted)
  for (const _ of range(0, 100_001)) value = value.a
  expect(value).toBe('end')
})

test('no value is ever lost', () => {
  const name = fc.array(fc.constantFrom('[]', '[0]', '[1]', '[40]', '[a]', '[b]'), { maxLength: 3 })
  const leaves = (value) =>
    typeof value === 'string' ? [Number(value)] : Object.values(value).flatMap(leaves)
  fc.assert(
    fc.property(fc.array(name), (names) => {
      const form = nested(names.map((parts, i) => `a${parts.join('')}=${i}`).join('&'))
      expect(leaves(form).sort((a, b) => a - b)).toEqual(range(0, names.length))
    }),
  )
})

test('it reads back what stringifyForm writes', () => {
  const key = fc.stringMatching(/^[a-z &=%é]{1,4}$/)
  const { form } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.string(),
      fc.array(tie('value'), { minLength: 1, maxLength: 4 }),
      tie('form'),
    ),
    form: fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 4 }),
  }))
  fc.assert(
    fc.property(
      form,
      (original) => void expect(nested(stringifyForm(original, { nested: true }))).toEqual(original),
    ),
  )
})

dataTest('real bodies nest as qs nests them', () => {
  for (const body of readData('corpus/form-bodies-small.txt').split('\n'))
    expect(nested(body)).toEqual(qs.parse(body))
})
