// The sessions of docs/cli.md that need another program. They are marked `shellsession`, and docs.test.ts runs the rest.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { scratch } from '../cli/command.ts'
import { runSession } from '../support/session.ts'
import { root } from './installed.ts'

const sessions = [...readFileSync(`${root}docs/cli.md`, 'utf8').matchAll(/^```shellsession\n(.*?)^```/gms)]

test.each(['wasm', 'js'])('the recipes with jq work on the %s engine', async (engine) => {
  expect(sessions).toHaveLength(3)
  await runSession(sessions.map(([, session]) => session).join(''), scratch().cwd, engine)
})
