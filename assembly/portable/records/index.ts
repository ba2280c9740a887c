// All that src/engine/records/ calls, in either build.
export { sampleCell } from '../formats/table'
export { countCharacters, countLines, dropInput, markInput } from './input'
export { run } from './run'
