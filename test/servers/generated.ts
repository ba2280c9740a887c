// Generated bodies and options, sent to a framework with its own parser and with the drop-in. No body is left out
// for being one of the manual's differences: the original gets the spelling that the manual says it is read as.
import realQs from 'qs'
import { expect } from 'vitest'
import {
  asRequestTarget,
  randomChoices,
  randomQueries,
  spelledForQs,
  withBadBytesEscaped,
} from '../fuzz/queries.ts'
import { Random } from '../fuzz/random.ts'
import { PARSE_OPTIONS } from '../fuzz/targets/qs.ts'
import { agent, FORM, portray, same, send } from './support.ts'

const SEED = Number(process.env.SEED ?? 1)
const APPS = 15
const SERIES = 16
const BOM = /^\xef\xbb\xbf/

/** Long enough now and then for the drop-in to remember the names, and the layout of their result. */
const randomSeries = (random) => randomQueries(random, random.chance(0.02) ? 40 : 1, true)

function respell(body, reading) {
  if (reading.charset === 'iso-8859-1') return spelledForQs(body, reading)
  const [mark = ''] = body.match(BOM) ?? []
  return mark + spelledForQs(withBadBytesEscaped(body.slice(mark.length)), reading)
}

async function check(apps, request, written, spelled) {
  const { status, shape } = await same(apps, request(spelled))
  // @koa/bodyparser leaves the rest of a long body that it refuses unread, which blocks the connection.
  if (spelled.length > 10_000) agent.destroy()
  // The other spelling is shorter, so it may pass a limit that this one does not.
  if (written === spelled || status === 413 || shape === undefined) return
  const answer = await send(apps[1].port, request(written))
  expect([answer.status, answer.shape], written).toEqual([status, shape])
}

/** `readingOf` gives the options of qs by which the original finds a body's charset, or nothing if it does not decode. */
export async function agreeOnGenerated({ choices, start, types = [FORM], readingOf = () => ({}) }) {
  for (let app = 0; app < APPS; app++) {
    const random = new Random(SEED, app)
    const options = randomChoices(random, choices, 8)
    const apps = await start(options)
    for (const body of random.list(SERIES, SERIES, () => randomSeries(random)).flat()) {
      const type = random.pick(types)
      const cut = random.chance(0.2) ? random.between(0, body.length) : undefined
      const request = (text) => {
        const bytes = Buffer.from(text, 'latin1')
        return { type, body: cut === undefined ? bytes : [bytes.subarray(0, cut), bytes.subarray(cut)] }
      }
      const reading = readingOf(options, type)
      await check(apps, request, body, reading ? respell(body, reading) : body).catch((error) => {
        error.message += `\n${JSON.stringify({ options, type, body })}`
        throw error
      })
    }
  }
}

export async function agreeOnGeneratedQueries(apps) {
  const random = new Random(SEED)
  const request = (query) => ({ method: 'GET', path: `/query?${query}` })
  for (const bytes of random.list(120, 120, () => randomSeries(random)).flat()) {
    const query = asRequestTarget(bytes.slice(0, 4000))
    await check(apps, request, query, spelledForQs(query))
  }
}

/** `start` gives the ways to send a query to apps with these options. `stock` has those that the framework adds. */
export async function agreeUnderQsOption(stock, start) {
  // A drop-in refuses the fields that this option has qs drop.
  const { parameterLimit: _, ...choices } = PARSE_OPTIONS
  for (let app = 0; app < APPS; app++) {
    const random = new Random(SEED, app)
    const qs = randomChoices(random, choices)
    const options = { ...stock, arrayLimit: 100, ...qs }
    const senders = await start(qs)
    for (let i = 0; i < SERIES; i++) {
      const query = asRequestTarget(randomQueries(random, 1, true, qs.delimiter)[0].slice(0, 4000))
      const expected = answerOf(() => realQs.parse(spelledForQs(query, options), options))
      for (const sendQuery of senders) {
        const { status, shape } = await sendQuery(query)
        expect(status === 200 ? shape : status, `${query} ${JSON.stringify(qs)}`).toEqual(expected)
      }
    }
  }
}

function answerOf(parse) {
  try {
    return JSON.parse(JSON.stringify(portray(parse())))
  } catch {
    return 400
  }
}
