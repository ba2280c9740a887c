// Packs the package once for all the system tests. npm builds it first, if the sources have changed.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'

export default function pack(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'percent-codec-pack-'))
  const args = ['pack', '--json', '--pack-destination', folder]
  const [{ filename }] = JSON.parse(
    execFileSync('npm', args, { cwd: project.config.root, encoding: 'utf8', stdio: 'pipe' }),
  )
  project.provide('tarball', join(folder, filename))
  return () => rmSync(folder, { recursive: true })
}
