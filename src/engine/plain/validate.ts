import { isUtf8 as isUtf8Array } from 'node:buffer'
import { bytes } from './memory.ts'

export const isUtf8 = (from: number, to: number): boolean => isUtf8Array(bytes.subarray(from, to))
