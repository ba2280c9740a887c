import { lstatSync, readlinkSync, realpathSync } from 'node:fs'
import { dirname, resolve } from 'node:path'

/** Names for a file that is open already, and may have been opened to append to. */
const DESCRIPTOR = /^\/(?:dev\/(?:std|fd\/)|proc\/)/

export function isDescriptor(path: string): boolean {
  return DESCRIPTOR.test(resolve(path))
}

/** Where symbolic links lead, whether or not a file is there yet. It stops at a path such as `/dev/stdout`. */
export function pastLinks(path: string): string {
  const isLink = !isDescriptor(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  return isLink ? pastLinks(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path
}
