// The parts of the command that the targets drive in their own process.
export { readArguments } from '../../../src/cli/arguments.ts'
export { convertBlock } from '../../../src/cli/threads/block.ts'
export { SLOTS, spread } from '../../../src/cli/threads/spread.ts'
export { engine } from '../../../src/engine/index.ts'
export { Filter } from '../../../src/records/filter.ts'
export { checkCensus } from '../../../src/records/missing.ts'
