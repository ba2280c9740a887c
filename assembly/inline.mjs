// An asc transform that reads the comment `// @inline` as the decorator. TypeScript and Biome cannot parse a
// decorator on a function, and they must read these files too.
import { Node, NodeKind } from 'assemblyscript'

export default class {
  afterParse({ sources }) {
    for (const { statements, text } of sources) {
      for (const statement of statements) {
        const { kind, range } = statement
        if (kind !== NodeKind.FunctionDeclaration || !text.endsWith('// @inline\n', range.start)) continue
        const name = Node.createIdentifierExpression('inline', range)
        statement.decorators = [Node.createDecorator(name, null, range)]
      }
    }
  }
}
