// Real corpora and public test vectors, read in place from ../shared/data.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { test } from 'vitest'

const folder = fileURLToPath(new URL('../../../shared/data/', import.meta.url))

export const dataPath = (path) => folder + path
export const readData = (path) => readFileSync(dataPath(path), 'utf8')
export const readJson = (path) => JSON.parse(readData(path))
export const corpusFiles = () =>
  readdirSync(dataPath('corpus'))
    .filter((name) => /\.(txt|log|jsonl)$/.test(name))
    .map((name) => `corpus/${name}`)

/** A test that needs the data. Without it, it is skipped with a message, except in CI, where it fails. */
export function dataTest(name, body) {
  test(name, (context) => {
    if (!process.env.CI) context.skip(!existsSync(folder), 'needs the folder ../shared/data')
    return body(context)
  })
}
