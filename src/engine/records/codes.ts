// All that src/records/ knows of assembly/.
export * from '../../../assembly/portable/records/codes.ts'
