// The manual's recipes for frameworks: each is compiled by strict TypeScript, and run on its framework on both engines.
import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { NODE_FLAGS } from '../support/session.ts'
import { App, lockedVersion, root } from './installed.ts'

const sections = ['forms', 'redact'].flatMap((page) =>
  readFileSync(`${root}docs/${page}.md`, 'utf8').split(/^#+ /m),
)
const recipes = sections.flatMap((section) => {
  const code = section.match(/^```ts\n(.*?)^```/ms)?.[1]
  return code ? [[section.split('\n')[0], code]] : []
})

const NEST_MODULE = `import { Controller, Module, Post, type RawBodyRequest, Req } from '@nestjs/common'
  import type { IncomingMessage } from 'node:http'
  import { readIncomingForm } from 'percent-codec/node'
  @Controller()
  class Echo {
    @Post()
    echo(@Req() { body, rawBody }: RawBodyRequest<{ body: unknown }>) {
      return { body, rawBody: rawBody?.toString() }
    }
    @Post('upload')
    upload(@Req() request: IncomingMessage) {
      return readIncomingForm(request, { multipart: true, verify: (bytes) => !bytes.includes('forged') })
    }
  }
  @Module({ controllers: [Echo] })
  export class AppModule {}`

const app = App.fromTarball()

function compile(code) {
  app.write('recipe.ts', code)
  const flags =
    '--strict --skipLibCheck --experimentalDecorators --module nodenext --target es2022 --types node'
  expect(app.run(`${root}node_modules/.bin/tsc`, [...flags.split(' '), 'recipe.ts'])).toBe('')
}

function expectToRun(title, code) {
  compile(code)
  for (const [engine, flags] of Object.entries(NODE_FLAGS)) {
    // Nest writes its log first.
    expect(
      app
        .run(process.execPath, [...flags, 'recipes.js', title])
        .trim()
        .split('\n')
        .at(-1),
    ).toBe(engine)
  }
}

const forNest = recipes.filter(([title]) => title.startsWith('NestJS'))
const others = recipes.filter((recipe) => !forNest.includes(recipe))

beforeAll(() => app.install('@types/node@20.19.43'))

test('the manual has the recipes', () => expect([forNest.length, others.length]).toEqual([2, 7]))

describe('on its framework', () => {
  beforeAll(() =>
    app.install(
      'hono@4.13.28',
      'h3@1.15.11',
      'h3-2@npm:h3@2.1.2',
      '@types/aws-lambda@8.10.165',
      '@slack/bolt@4.7.3',
      'zod@4.6.7',
      `express@${lockedVersion('express')}`,
      `@types/express@${lockedVersion('@types/express')}`,
      'morgan@1.12.1',
      '@types/morgan@1.9.10',
      'pino-http@11.0.0',
    ),
  )

  test.each(others)('%s', expectToRun)

  test('a form of a known shape passes a zod schema', () => {
    compile(`import { parseForm } from 'percent-codec'
      import { z } from 'zod'
      const schema = z.object({ tags: z.array(z.string()), ok: z.stringbool(), rows: z.array(z.object({ n: z.coerce.number() })) })
      const body = 'tags=a&ok=0&ok=1&rows[0].n=1&rows[2].n=3'
      const form = parseForm(body, { nested: true, dots: true, lists: ['tags', 'rows'], duplicates: 'last' })
      console.log(JSON.stringify(schema.parse(form)))`)
    const parsed = JSON.parse(app.run(process.execPath, ['recipe.js']))
    expect(parsed).toEqual({ tags: ['a'], ok: true, rows: [{ n: 1 }, { n: 3 }] })
  })

  test('a form that was left blank passes a zod schema only where that is optional', () => {
    compile(`import { readForm } from 'percent-codec'
      import { z } from 'zod'
      const part = (rest: string) => '--E\\r\\nContent-Disposition: form-data; ' + rest + '\\r\\n\\r\\n\\r\\n'
      const body = part('name="email"') + part('name="photo"; filename=""') + '--E--'
      const headers = { 'content-type': 'multipart/form-data; boundary=E' }
      const schema = z.object({ email: z.email().optional(), photo: z.file() })
      for (const empty of ['keep', 'omit'] as const) {
        const form = await readForm(new Request('http://localhost/', { method: 'POST', headers, body }), { multipart: true, empty })
        console.log(empty, 'fails at', schema.safeParse(form).error?.issues.map(({ path }) => path).join())
      }`)
    expect(app.run(process.execPath, ['recipe.js'])).toBe('keep fails at email\nomit fails at photo\n')
  })
})

describe.each([
  ['11.2.16', '11.2.8'],
  ['12.6.3', '12.6.3'],
])('on NestJS %s', (version, onFastify) => {
  beforeAll(() => {
    const names = ['core', 'common', 'platform-express'].map((name) => `@nestjs/${name}@${version}`)
    app.install(
      '--legacy-peer-deps',
      'reflect-metadata@0.2.2',
      'rxjs@7.8.2',
      `@nestjs/platform-fastify@${onFastify}`,
      ...names,
    )
    app.write('app.module.ts', NEST_MODULE)
  })

  test.each(forNest)('%s', expectToRun)
})
