// The parts of a URL, as they are written: https://www.rfc-editor.org/rfc/rfc3986#appendix-B

export const SCHEME = '[a-zA-Z][a-zA-Z\\d+.-]*'
/** JSON may escape a slash. */
export const SLASH = '(?:\\\\*/|\\\\+u002[fF]|\\\\x2[fF])'

/** A host or a file name. */
export const NAME = '(?:\\[[\\da-fA-F.]*:[\\da-fA-F.:]*\\]|[\\w.+~%@\\x80-\\xff-]+)'
export const WITH_PORT = new RegExp(`^(?!\\d+:)${NAME}:\\d{1,5}([/?]|$)`)

/** In these, and without a scheme, a backslash ends the host as it does in a browser. */
const WEB_SCHEMES = ['http', 'https', 'ws', 'wss', 'ftp', 'file']

/** The last `@` ends the userinfo, and the first `:` outside brackets starts the port. */
function hostAndPath(text: string, scheme = 'http') {
  const end = text.search(WEB_SCHEMES.includes(scheme.toLowerCase()) ? /[/\\]|$/ : /\/|$/)
  const [, host, port] = /^(?:.*@)?((?:\[[^\]]*\]?|[^:])*)(?::(.*))?$/s.exec(text.slice(0, end))
  return { host, port, path: text.slice(end) || undefined }
}

function beforeQuery(text: string) {
  const [, scheme, slashes, rest] = new RegExp(`^(?:(${SCHEME}):)?(//)?(.*)$`, 's').exec(text)
  return { scheme, ...(slashes ? hostAndPath(rest, scheme) : { path: rest || undefined }) }
}

export function partsOfUrl(url: string, hasFragment: boolean) {
  const parts = hasFragment ? /^([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s : /^([^?]*)(?:\?(.*))?$/s
  const [, start, query, fragment] = parts.exec(url)
  return { ...(WITH_PORT.test(start) ? hostAndPath(start) : beforeQuery(start)), query, fragment }
}

/** A request has no fragment. A target that starts with `/` is a path, and that of CONNECT starts with its host. */
export function partsOfRequest(method: string, target: string) {
  const [, start, query] = /^([^?]*)(?:\?(.*))?$/s.exec(target)
  if (start[0] === '/') return { method, path: start, query }
  return { method, ...(method === 'CONNECT' ? hostAndPath(start) : beforeQuery(start)), query }
}
