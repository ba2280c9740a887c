// An asc transform for two things that portable code says in plain TypeScript, which tsc and Biome must read too.
// The comment `// @inline` becomes the decorator, and a call such as `letters('http')` becomes its number.
import { Node, NodeKind } from 'assemblyscript'

function foldLetters(node) {
  if (node.kind === NodeKind.Call && node.expression.text === 'letters') {
    const word = Buffer.from(node.args[0].value.padEnd(4, '\0'), 'latin1').readInt32LE()
    return Node.createIntegerLiteralExpression(i64_new(word, word >> 31), node.range)
  }
  for (const [key, child] of Object.entries(node))
    if (child instanceof Node || Array.isArray(child)) node[key] = foldLetters(child)
  return node
}

export default class {
  afterParse({ sources }) {
    for (const { statements, text } of sources.filter(({ isLibrary }) => !isLibrary)) {
      for (const statement of foldLetters(statements)) {
        const { kind, range } = statement
        if (kind !== NodeKind.FunctionDeclaration || !text.endsWith('// @inline\n', range.start)) continue
        const name = Node.createIdentifierExpression('inline', range)
        statement.decorators = [Node.createDecorator(name, null, range)]
      }
    }
  }
}
