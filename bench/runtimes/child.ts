// Times the codec in whichever runtime starts this file, and prints the results as JSON.
import { timeCodec } from '../codec.ts'
import { loadSamples } from '../inputs.ts'
import { timing } from '../measure.ts'

const [milliseconds, folder] = process.argv.slice(2)
timing.milliseconds = Number(milliseconds)
console.log(JSON.stringify(await timeCodec(loadSamples(folder))))
