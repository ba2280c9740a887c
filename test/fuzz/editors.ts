// The command's field editors, as functions. The package does not export them, so builds.ts bundles this file.
import { DataError } from '../../src/cli/errors.ts'
import { CsvEditor } from '../../src/cli/filters/csv/editor.ts'
import { JsonEditor } from '../../src/cli/filters/json/editor.ts'

export { engine as editorsEngine } from '../../src/index.ts'

/** The output, with one character for each byte, and the place of the error that ended it. */
export function editFields(settings, chunks: Uint8Array[]) {
  let output = ''
  const editor = new ('column' in settings ? CsvEditor : JsonEditor)(settings, (bytes) => {
    output += bytes.toString('latin1')
  })
  try {
    for (const chunk of chunks) editor.write(chunk)
    editor.end()
    return { output }
  } catch (error) {
    if (!(error instanceof DataError)) throw error
    return { output, line: error.line, column: error.column }
  }
}
