// Which options each entry documents, read from the types, the command's flags and the manual.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { COMMAND_NAMES } from '../../src/cli/help.ts'
import { type CommandName, optionsOf, publicName } from '../../src/records/options.ts'

const local = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url))

const asOption = (flag: string) => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase())
const matches = (text: string, pattern: RegExp) => Array.from(text.matchAll(pattern), ([, name]) => name)

/** Each module that the package exports, with the prefix that its entries get here. */
const MODULES = {
  'src/index.ts': '',
  'src/node/index.ts': '',
  'src/adapters/arrow.ts': '',
  'src/adapters/express.ts': 'express.',
  'src/adapters/fastify.ts': 'fastify.',
  'src/adapters/koa.ts': 'koa.',
  'src/adapters/querystring.ts': 'querystring.',
  'src/adapters/qs/index.ts': 'qs.',
}

/** For each export that takes options, the properties of their type in any overload. */
function typedOptions(): Map<string, string[]> {
  const { config } = ts.readConfigFile(local('tsconfig.json'), ts.sys.readFile)
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, local(''))
  const program = ts.createProgram(Object.keys(MODULES).map(local), options)
  const checker = program.getTypeChecker()
  function namesIn(type: ts.Type): string[] {
    const known = checker.getBaseConstraintOfType(type) ?? type
    if (known.isUnion()) return known.types.flatMap(namesIn)
    return known.getProperties().map(({ name }) => name)
  }

  const found = new Map()
  for (const [file, prefix] of Object.entries(MODULES)) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(local(file)))
    for (const entry of checker.getExportsOfModule(module)) {
      const type = checker.getTypeOfSymbol(entry)
      const names = [...type.getCallSignatures(), ...type.getConstructSignatures()]
        .flatMap(({ parameters }) => parameters.filter(({ name }) => /^(?:options|opts|given)$/.test(name)))
        .flatMap((parameter) => namesIn(checker.getTypeOfSymbol(parameter)))
      // A default export repeats a named one, and `joinUrl` is given parts.
      if (names.length > 0 && !['default', 'joinUrl'].includes(entry.name))
        found.set(prefix + entry.name, [...new Set(names)])
    }
  }
  return found
}

/** These can only repeat what the command does anyway. */
const IDLE_FLAGS = { show: ['display', 'invalid', 'binary'], extract: ['plus'], parse: ['plus'] }

/** A command's own flags, in its help or not. Those that every command has convert nothing, and are tested in test/cli. */
const flagsOf = (command: CommandName) =>
  optionsOf(command, 'flags')
    .map(publicName)
    .filter((name) => !IDLE_FLAGS[command]?.includes(name))

export const DOCUMENTED = new Map([
  ...typedOptions(),
  ...COMMAND_NAMES.map((command) => [`pc ${command}`, flagsOf(command)] as const),
])

const manual = (page: string) => readFileSync(local(`docs/${page}.md`), 'utf8')

/** The first column of each table of options, and each flag that starts a piece of code. */
export const IN_MANUAL = [
  ...['api', 'forms', 'redact', 'urls']
    .flatMap((page) => matches(manual(page), /^\| Option \|.*\n((?:\|.*\n)+)/gm))
    .flatMap((table) => matches(table, /^\| `(\w+)`/gm)),
  ...matches(manual('cli'), /`--([a-z-]+)/g).map(asOption),
]
