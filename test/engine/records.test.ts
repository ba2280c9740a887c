// That the record kernels do the work.
import { engine } from 'percent-codec'
import { expect, test, vi } from 'vitest'
import { RecordFilter } from '../../src/records/records.ts'
import { ValueFilter } from '../../src/records/values.ts'
import { inChunks } from '../cli/support.ts'

const LOG =
  '192.0.2.1 - - [1 Jan] "GET /caf%C3%A9?q=a+b&r=%22 HTTP/1.1" 200 5 "http://h/%D1%8F" "Bot \\"x\\""\n'

test.runIf(engine().name === 'wasm').each([
  ['encode --csv a --csv c', 'a,b,c\r\n', 'é x,"1,2","中 ""q"""\r\n'],
  ['decode --csv 2 --times 2', '', '1;a%253Bb%22;x\n'],
  ['decode --tsv b --plus', 'a\tb\n', '"1\ta+%C3%A9\n'],
  ['encode --json a.*.b', '', '{"n":[1.5,true,null,{}], "a":[{"b":"\\u00e9\\ud83d\\ude00\\/ é"}]}\n'],
  ['decode --json u', '', '{"u":"%22%0A"}\n'],
  ['show --log request --log referer', '', LOG],
  ['decode --log b', '#Fields: a b\n', '1 a%20b\n2\tc%20d\n'],
  ['parse --log request --param q', '', LOG],
  ['parse', '', 'a=%22&b=%C3%A9+x\nhttps://h/?c=1#d\n'],
  ['decode -0', '', 'a%0Ab\r\n'],
])('%s leaves no regular record to scalar code', async (flags, head, record) => {
  const scalar = [
    vi.spyOn(RecordFilter.prototype, 'convertOne'),
    vi.spyOn(ValueFilter.prototype, 'convertValue'),
  ]
  const { output, error } = await inChunks(flags, head + record.repeat(1000), 1e6)
  expect(error).toBeUndefined()
  expect(output.length).toBeGreaterThan(1000)
  expect(scalar.flatMap((spy) => spy.mock.calls)).toHaveLength(head.startsWith('#') ? 1 : 0)
  vi.restoreAllMocks()
})
