// The command under other programs: GNU parallel, and a terminal from util-linux's `script`.
import { describe, expect, test } from 'vitest'
import { scratch } from '../cli/command.ts'
import { readData } from '../support/data.ts'

/** Puts `percent-codec` on the PATH of a script, as a user has it. */
function setUp(files, engine) {
  const flags = engine === 'js' ? `--import 'data:text/javascript,delete globalThis.WebAssembly'` : ''
  const { shell } = scratch(files)
  shell(
    `printf '#!/bin/sh\\nexec "%s" %s "%s" "$@"\\n' "$1" "${flags}" "$2" >percent-codec; chmod +x percent-codec`,
  )
  const run = (script) => shell(`set -e; PATH="$PWD:$PATH"; ${script}`)
  expect(run('percent-codec --version').stdout).toContain(`${engine} engine`)
  return run
}

describe.each(['wasm', 'js'])('on the %s engine', (engine) => {
  const titles = () => readData('corpus/text-fr.txt').split('\n')
  const table = () =>
    `id,title\n${titles()
      .map((title, id) => `${id},"${title.replaceAll('"', '""')}"\n`)
      .join('')}`

  test.each([
    ['show', () => readData('corpus/access.log')],
    ['encode', () => readData('corpus/text-zh.txt').replaceAll('\n', '\r\n').trimEnd()],
    ['encode --json premise', () => readData('corpus/xcopa.jsonl')],
    ['encode --csv 2 --separator ,', table],
    ['encode --tsv 2', () => table().replace(/^(\w+),/gm, '$1\t')],
    ['show --log request --log agent', () => readData('corpus/access.log')],
    ['parse --log 6', () => readData('corpus/access.log')],
    ['extract --log request --field time --part path --param flav', () => readData('corpus/access.log')],
  ])('parallel --pipepart %s equals a single pass', (command, input) => {
    const result = setUp(
      { input: input() },
      engine,
    )(`
      percent-codec ${command} input >single
      parallel --pipepart -a input --block 200k --keep-order --halt now,fail=1 --joblog jobs percent-codec ${command} >parts
      cmp single parts
      cmp -s single input || wc -l <jobs`)
    expect(result).toMatchObject({ status: 0, stderr: '' })
    expect(Number(result.stdout)).toBeGreaterThan(3)
  })

  test('progress is drawn only on a terminal that the data does not go to', () => {
    const run = setUp({ log: 'a%20b\n'.repeat(1_000_000) }, engine)
    const onTerminal = (flags) =>
      run(`script -qec '(cat log; sleep 1; echo) | percent-codec show ${flags}' /dev/null`).stdout
    expect(onTerminal('>out')).toMatch(/ MB, \d+ MB\/s {2}<stdin>.*\r.\[K$/s)
    expect(onTerminal('--quiet >out')).toBe('')
    expect(onTerminal('')).not.toContain('MB')
  })

  test('decoded controls reach a terminal escaped', () => {
    const run = setUp({}, engine)
    expect(run(`script -qec 'percent-codec decode -t %1B%5B2J%C3%A9' /dev/null`).stdout).toBe('%1B[2Jé\r\n')
  })
})
