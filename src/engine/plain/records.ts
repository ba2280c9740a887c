import * as kernels from '../../../assembly/portable/run.ts'
import { enter, type PlainModule } from './module.ts'

export type RecordExports = typeof kernels

export const plainRecords = (): PlainModule<RecordExports> => ({ kernels, enter })
