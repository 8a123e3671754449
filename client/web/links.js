// The page's addresses. All is in the fragment, which a browser sends to no server.

/**
 * A place at a game, as a link gives it.
 * @typedef {object} Seat
 * @property {string} [side] `1`, `2`, `both` or `watch`. With none, the visitor may pick.
 * @property {string} [token] A seat token or a watch token, to use instead of a key.
 * @property {string} [friendToken] The other seat's token, which only a game's host has.
 * @property {string} [watchToken] The spectators' token, likewise.
 */

const LONGEST_ID = 64

/**
 * @param {string} path
 * @param {Record<string, string | undefined>} parameters
 */
export function link (path, parameters) {
  const query = new URLSearchParams()
  for (const [name, value] of Object.entries(parameters)) if (value) query.set(name, value)
  return `#/${path}${query.size ? '?' : ''}${query}`
}

/**
 * @param {string} gameId
 * @param {Seat} seat
 */
export function gameLink (gameId, seat) {
  return link(`game/${gameId}`, seat)
}

/**
 * It follows from the game's, so that everyone can find the rematch.
 * @param {string} gameId
 */
export function rematchId (gameId) {
  const [, first, number = 0] = /^(.*?)(?:-rematch(\d+))?$/.exec(gameId) ?? []
  return `${first}-rematch${Number(number) + 1}`.slice(-LONGEST_ID)
}

export function currentLink () {
  const [, screen, gameId, query] = /^#?\/?([^/?]*)\/?([^?]*)(.*)$/s.exec(location.hash) ?? []
  return { screen, gameId, parameters: Object.fromEntries(new URLSearchParams(query)) }
}
