// How an input is shared among threads, and about how much work it is.
import type { Job } from '../../records/job.ts'
import { planFor } from '../../records/plan.ts'
import { packingByExtension, packingOfFile } from '../io/packing.ts'
import type { Input, StoredFile } from '../io/types.ts'

/** Tests make the blocks tiny, and with them every size that follows from theirs. */
export const BLOCK_SIZE = Number(process.env.PERCENT_CODEC_BLOCK_SIZE) || 2 * 1024 * 1024
/** How much output a worker may hold before its turn has come. */
export const ROOM_SIZE = 16 * BLOCK_SIZE
/** The output of a longer file might not fit that room. */
const LONGEST_WHOLE = ROOM_SIZE / 2
/** A shorter file is not opened only to see whether it is packed. */
const SHORTEST_PROBED = BLOCK_SIZE / 4
/** Starting on a file takes as long as converting this many bytes. */
const FILE_WEIGHT = BLOCK_SIZE / 256
/** A packed byte stands for several, and unpacking them takes as long as converting them. */
const PACKED_WEIGHT = 16

/** An input that has neither `whole` nor `recordEnd` stays on the main thread. */
export interface Share {
  /** As a number of plain bytes. */
  weight: number
  /** One thread takes all of this file. */
  whole?: StoredFile
  /** It is cut into blocks at this byte. */
  recordEnd?: number
}

export function shareOf({ stored }: Input, job: Job): Share {
  if (!stored) return { weight: 0 }
  const { path, size = 0 } = stored
  const isPacked = packingByExtension(`${path}`) ?? (size >= SHORTEST_PROBED && packingOfFile(path))
  const weight = FILE_WEIGHT + size * (isPacked ? PACKED_WEIGHT : 1)
  const recordEnd = planFor(job, 'only').reader.ends.at(0)
  const canCut = !isPacked && recordEnd !== undefined && isUtf8(job)
  return canCut && size > LONGEST_WHOLE ? { weight, recordEnd } : { weight, whole: stored }
}

const isUtf8 = ({ options: { encoding = 'utf-8' } }: Job) => /^utf-?8$/i.test(encoding)
