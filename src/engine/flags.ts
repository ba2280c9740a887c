export * from '../../assembly/flags.ts'
