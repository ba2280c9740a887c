// Compressed files: which kinds there are, and how each is known.
import { closeSync, openSync, type PathLike, readSync } from 'node:fs'
import { pastLinks } from './links.ts'

export interface Packing {
  name: string
  extension: RegExp
  /** How its bytes start, in hex. None of these is the start of a text. */
  magic: RegExp | undefined
  /** The programs that pack and unpack it in a pipe. */
  packer: string
  unpacker: string
  /** node:zlib has it. The others are only recognised, so that they are not taken for text. */
  isBuiltIn: boolean
}

function packing(
  name: string,
  extension: string,
  magic: RegExp | undefined,
  packer = name,
  unpacker = `${packer} -dc`,
): Packing {
  return {
    name,
    extension: new RegExp(`\\.${extension}$`, 'i'),
    magic,
    packer,
    unpacker,
    isBuiltIn: /^(?:gz|zst|br)$/.test(extension),
  }
}

export const GZIP = packing('gzip', 'gz', /^1f8b/)
export const ZSTD = packing('zstd', 'zst', /^(?:28b52ffd|5.2a4d18)/)
export const BROTLI = packing('Brotli', 'br', undefined, 'brotli')

const PACKINGS = [
  GZIP,
  ZSTD,
  BROTLI,
  packing('bzip2', 'bz2', /^425a683.314159265359/),
  packing('xz', 'xz', /^fd377a585a00/),
  packing('lz4', 'lz4', /^04224d18/),
  packing('zip', 'zip', /^504b0304/, 'zip', 'unzip -p'),
]

export const MAGIC_LENGTH = 10

export const packingByExtension = (name: string) => PACKINGS.find(({ extension }) => extension.test(name))

/** The name of the file that a link leads to counts first, and then that of the link. */
export function packingByName(path: string): Packing | undefined {
  return packingByExtension(pastLinks(path)) ?? packingByExtension(path)
}

export function packingByMagic(head: Buffer): Packing | undefined {
  const hex = head.toString('hex', 0, MAGIC_LENGTH)
  return PACKINGS.find(({ magic }) => magic?.test(hex))
}

/** By a file's first bytes. Gives nothing if they cannot be read. */
export function packingOfFile(path: PathLike): Packing | undefined {
  try {
    const fd = openSync(path, 'r')
    const head = Buffer.alloc(MAGIC_LENGTH)
    const count = readSync(fd, head)
    closeSync(fd)
    return packingByMagic(head.subarray(0, count))
  } catch {
    return undefined
  }
}

/** Why this Node cannot pack or unpack a kind, if it cannot. */
export async function obstacleTo(kind: Packing): Promise<string | undefined> {
  if (!kind.isBuiltIn) return `Node has no ${kind.name}`
  if (kind === ZSTD && !('createZstdCompress' in (await import('node:zlib'))))
    return 'zstd needs Node 22.15 or later'
}
