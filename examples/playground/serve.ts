// Serves the playground and the built package, to this computer only. PORT picks the port.
import { existsSync } from 'node:fs'
import type { AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import { type BuildOptions, build } from 'esbuild'
import express, { type RequestHandler } from 'express'
import { binary } from '../../tsup.config.ts'

const PAGE = '/examples/playground/'
const local = (path: string) => fileURLToPath(new URL(`../..${path}`, import.meta.url))

if (!existsSync(local('/dist/index.js'))) {
  console.error('The package is not built. Run "npm run build" first.')
  process.exit(1)
}

/** Bundles a module for the browser. What it shares with the page stays `external`. */
function bundled(path: string, options: BuildOptions): RequestHandler {
  return async (_, response) => {
    const entryPoints = [local(path)]
    const { outputFiles } = await build({
      ...options,
      entryPoints,
      bundle: true,
      format: 'esm',
      write: false,
    })
    response.type('js').send(outputFiles[0].text)
  }
}

const server = express()
  .get('/', (_, response) => response.redirect(PAGE))
  .get(
    `${PAGE}finder.js`,
    bundled(`${PAGE}finder.ts`, { external: ['../../dist/*'], plugins: [binary('none')] }),
  )
  .use(PAGE, express.static(local(PAGE)))
  // A browser cannot resolve the packages that this entry imports.
  .get('/dist/charset.js', bundled('/dist/charset.js', { external: ['./chunk-*'] }))
  .use('/dist', express.static(local('/dist')))
  .listen(Number(process.env.PORT ?? 0), '127.0.0.1', (error) => {
    if (error) throw error
    console.log(`The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}${PAGE}`)
  })
