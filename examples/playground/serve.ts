// Serves the playground and the built package, to this computer only. PORT picks the port.
import { existsSync } from 'node:fs'
import type { AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import express from 'express'

const PAGE = '/examples/playground/'
const local = (path: string) => fileURLToPath(new URL(`../..${path}`, import.meta.url))

if (!existsSync(local('/dist/index.js'))) {
  console.error('The package is not built. Run "npm run build" first.')
  process.exit(1)
}

/** A browser cannot resolve the packages that this entry imports. The core's chunks stay shared. */
async function bundleCharset() {
  const { outputFiles } = await build({
    entryPoints: [local('/dist/charset.js')],
    external: ['./chunk-*'],
    bundle: true,
    format: 'esm',
    write: false,
  })
  return outputFiles[0].text
}

const server = express()
  .get('/', (_, response) => response.redirect(PAGE))
  .use(PAGE, express.static(local(PAGE)))
  .get('/dist/charset.js', async (_, response) => response.type('js').send(await bundleCharset()))
  .use('/dist', express.static(local('/dist')))
  .listen(Number(process.env.PORT ?? 0), '127.0.0.1', (error) => {
    if (error) throw error
    console.log(`The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}${PAGE}`)
  })
