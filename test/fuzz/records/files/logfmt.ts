import { type Makers, rowsOf } from './makers.ts'

const KEYS = ['url', 'url', 'url', 'id', 'xurl', 'a.b', 'URL', '']
const ODD_WORDS =
  String.raw`url url= url="" "a url=no" a"b x="a\" url=no" url="\u00e9\x21\v\f\/\q\x2" url="\ud83d\ude00\ud83d" url="cut\ url="a"b`.split(
    ' ',
  )

export function logfmt(makers: Makers) {
  const { random, value } = makers
  const written = (text) => (/[\0- "]/.test(text) || random.chance(0.3) ? JSON.stringify(text) : text)
  const pair = () =>
    random.chance(0.15) ? random.pick(ODD_WORDS) : `${random.pick(KEYS)}=${written(value())}`
  return {
    names: ['url', 'url', 'id', 'a.b'],
    rows: rowsOf(
      makers,
      () => random.pick(['', '', ' ']) + random.list(0, 4, pair).join(random.pick('   \t')),
    ),
  }
}
