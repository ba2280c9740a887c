// The room in which a worker's output waits. The main thread is played by what stands in for `Atomics.wait`.
import { expect, onTestFinished, test, vi } from 'vitest'
import { Outbox } from '../../src/cli/threads/outbox.ts'
import { Count, sharedMemory } from '../../src/cli/threads/types.ts'

test.each([1, 2, 3])('no piece is overwritten or cut before its report is released (seed %i)', (seed) => {
  const shared = sharedMemory(100)
  const reports = []
  let received = ''
  function release() {
    for (const piece of reports.shift().pieces) {
      const text = Buffer.from(
        'from' in piece ? shared.room.subarray(piece.from, piece.to) : piece,
      ).toString()
      expect(text).toMatch(/\n$/)
      received += text
    }
    Atomics.add(shared.counts, Count.Released, 1)
  }
  const wait = vi.spyOn(Atomics, 'wait').mockImplementation(release)
  onTestFinished(() => wait.mockRestore())
  const outbox = new Outbox({ postMessage: (report) => reports.push(report) }, shared)

  const lines = Array.from(
    { length: 500 },
    (_, i) => `${`${i}`.repeat(1 + ((i * i * seed) % (i % 9 ? 7 : 50)))}\n`,
  )
  for (const [i, line] of lines.entries()) {
    outbox.write(Buffer.from(line))
    if (i % (2 + seed) === 0 && reports.length > 0) release()
  }
  outbox.send({})
  while (reports.length > 0) release()
  expect(received).toBe(lines.join(''))
  expect(wait).toHaveBeenCalled()
  expect(lines.some((line) => line.length > shared.room.length)).toBe(true)
})
