// Builds the package, unless what is there was built from these very sources.
import { execSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'

const SOURCES = [
  ...['src', 'assembly', 'asconfig.json', 'tsconfig.json', 'tsup.config.ts'],
  ...['package.json', 'package-lock.json'],
]
const STAMP = 'build/stamp'

const filesAt = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(`${path}/${name}`)) : path

/** Of the files' names and contents. Their times would miss a file that was moved or deleted. */
function digest(paths) {
  const hash = createHash('sha256')
  for (const path of paths.filter(existsSync).flatMap(filesAt).sort()) {
    const contents = readFileSync(path)
    hash.update(`${path}\0${contents.length}\0`).update(contents)
  }
  return hash.digest('hex')
}

// The sources are read first, so that an edit during the build makes it stale.
const sources = digest(SOURCES)
const stamp = () =>
  `${sources} ${digest(['dist', ...['kernels', 'calls', 'records'].map((name) => `build/${name}.wasm`)])}`

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== stamp()) {
  // Standard output belongs to `npm pack --json`. A build without types must not pass for a whole one.
  const options = { stdio: ['ignore', 2, 2], env: { ...process.env, SKIP_TYPES: '' } }
  try {
    execSync('npm run build:wasm && tsup', options)
  } catch (failure) {
    process.exit(failure.status || 1)
  }
  writeFileSync(STAMP, stamp())
}
