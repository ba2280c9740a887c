const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789'

export function without(set: string, characters: string): string {
  return [...set].filter((character) => !characters.includes(character)).join('')
}

/** Each set is the characters that it leaves alone. */
function defineSets() {
  // https://www.rfc-editor.org/rfc/rfc3986#appendix-A
  const unreserved = `${ALPHANUMERIC}-._~`
  const userinfo = `${unreserved}!$&'()*+,;=:`
  const segment = `${userinfo}@`
  const path = `${segment}/`
  const query = `${path}?`

  // https://tc39.es/ecma262/#sec-encode
  const component = `${unreserved}!'()*`

  // https://url.spec.whatwg.org/#percent-encoded-bytes
  const c0 = `${query} "#%<>[\\]^\`{|}`
  const whatwgQuery = without(c0, ' "#<>')
  const whatwgPath = without(whatwgQuery, '?^`{}')

  return {
    unreserved,
    component,
    uri: `${component}#$&+,/:;=?@`,
    form: `${ALPHANUMERIC}-._*`,
    userinfo,
    segment,
    path,
    'path-param': without(segment, ';='),
    query,
    fragment: query,
    'query-param': without(query, '&+;='),
    // https://www.rfc-editor.org/rfc/rfc8187#section-3.2.1
    'header-param': `${unreserved}!#$&+^\`|`,
    'whatwg-c0': c0,
    'whatwg-fragment': without(c0, ' "<>`'),
    'whatwg-query': whatwgQuery,
    'whatwg-special-query': without(whatwgQuery, "'"),
    'whatwg-path': whatwgPath,
    'whatwg-userinfo': without(whatwgPath, '/:;=@[\\]|'),
  }
}

export const SETS = /* @__PURE__ */ defineSets()

/** A named choice of the characters that encoding leaves alone. */
export type SetName = keyof typeof SETS
