import { fromUtf8, isUtf8 } from '../../bytes.ts'
import { nearly } from '../corners.ts'
import { LONG_NAME } from '../jobs.ts'
import { type Makers, rowsOf } from './makers.ts'

const LITERALS = ['null', 'true', 'false', '0', '-0', '1.50', '1E+2', '-7', '12345678901234567890']
const ODD_LITERALS = 'NaN Infinity -Infinity -NaN 01 00 1. .5 +1 - 1e 1e+ 1e-07 0.0e0 1.2.3 -01 e1'.split(' ')
const ODD_ESCAPES =
  'ud800 uDBFF udc00 ud83d\\uDE00 ud83d\\u0041 ud7ff ue000 u00 u00g0 U0041 v x41 / b f'.split(' ')
const KEYS = ['url', 'url', 'url', 'id', 'id', 'a.url', 'URL', 'ur', 'urls', '\xc3\xa9', LONG_NAME]
const ODD_KEYS = ['', 'a]', 'a b&=', '__proto__', '7']

export function json(makers: Makers) {
  const { random, value } = makers
  const blanks = random.pick([[''], [''], ['', ' '], ['', '\n', '\r\n  ', '\t']])
  const blank = () => random.pick(blanks)
  const asEscape = (unit) => (unit === '/' ? '\\/' : `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const string = (bytes) =>
    random.chance(0.15) && isUtf8(bytes)
      ? `"${fromUtf8(bytes).replace(/./gs, asEscape)}"`
      : JSON.stringify(bytes)
  const oddness = random.pick([0, 0, 0.1, 0.3])
  const literal = () => nearly(random, random.pick(random.chance(oddness) ? ODD_LITERALS : LITERALS), oddness)
  const oddly = (text, more) =>
    random.chance(oddness) ? `${text.slice(0, -1)}\\${random.pick(ODD_ESCAPES)}${more().slice(1)}` : text
  const scalar = () => (random.chance(0.2) ? literal() : oddly(string(value()), () => string(value())))
  const some = (make) => random.list(0, 4, () => blank() + make() + blank()).join(',') || blank()
  const list = (depth) => `[${some(() => node(depth))}]`
  function member(depth) {
    const isBranch = depth > 0 && random.chance(0.25)
    const key = isBranch && random.chance(0.9) ? 'a' : random.pick(random.chance(0.05) ? ODD_KEYS : KEYS)
    const child = isBranch ? random.pick([list, object])(depth - 1) : scalar()
    return `${oddly(string(nearly(random, key)), () => '""')}${blank()}:${blank()}${child}`
  }
  const object = (depth) => `{${some(() => member(depth))}}`
  const node = (depth) =>
    depth > 0 && random.chance(0.3) ? random.pick([list, object, object])(depth - 1) : scalar()
  function deep() {
    const depth = random.pick([32, 64, 1000]) + random.between(-2, 1)
    return `{"z":${'['.repeat(depth)}1${']'.repeat(depth)},"url":${scalar()}}`
  }
  const depth = random.pick([0, 1, 3, 3])
  const item = (depth) =>
    `{"id":${literal()},${depth > 0 ? `"a":[${some(() => item(depth - 1))}],` : ''}${member(0)}}`
  if (random.chance(0.15))
    return {
      names: ['a.*.url', 'a.*.id', 'a.*.a.*.url', 'a.*.a.*.id', 'a.0.id', 'id'],
      rows: random.list(0, 2, () => item(2)),
    }
  const record = () =>
    random.chance(0.9) ? object(depth) : random.chance(0.1) ? deep() : node(2) + random.pick(['', node(0)])
  return {
    names: ['url', 'url', 'url', 'id', 'a.url', 'a.*', 'a.0', 'a.*.url', '*.url', 'é', LONG_NAME],
    everything: ['**', 'a.**'],
    rows: rowsOf(makers, record),
    endings: ['\n', '\n', '\r\n', '\n\n', ' ', '\r'],
  }
}
