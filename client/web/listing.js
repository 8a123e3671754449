// Reading the list of games and the standings, and holding their rows in place.

import { callOnce } from './api.js'
import { wasPlayed } from './labels.js'

/**
 * @typedef {import('./api.js').Caller} Caller
 *
 * @typedef {object} Parameters Those of the address.
 * @property {string} [player]
 * @property {string} [label]
 * @property {string} [state]
 * @property {string} [pages] The token of each page up to this one, so that there is a way back.
 *
 * @typedef {object} Listing
 * @property {(Game & { gone?: boolean })[]} games One that is gone keeps its place for now.
 * @property {string} nextPageToken
 * @property {boolean} hasNewGames They wait to be added to the list.
 */

/** The most that the server gives. */
export const MOST_STANDINGS = 1000

/** @param {Parameters} parameters */
export const pageTokens = ({ pages }) => pages?.split(' ') ?? []

/** @param {Parameters} parameters */
function filterOf ({ player, label = '' }) {
  const [, key, value] = /^([^=]*)=?(.*)$/s.exec(label) ?? []
  return { player, labels: key ? { [key]: value } : {} }
}

/**
 * @param {Parameters} parameters
 * @param {number} pageSize
 * @param {Caller} caller
 * @returns {Promise<Listing>}
 */
export async function readListing (parameters, pageSize, caller) {
  const state = parameters.state ? `GAME_STATE_${parameters.state}` : undefined
  let pageToken = pageTokens(parameters).at(-1)
  while (true) {
    const request = { ...filterOf(parameters), state, pageSize, pageToken }
    const { games, nextPageToken } = await callOnce('ListGames', request, caller)
    if (games.some(wasPlayed) || !nextPageToken) {
      return { games: games.filter(wasPlayed), nextPageToken, hasNewGames: false }
    }
    pageToken = nextPageToken
  }
}

/**
 * @param {Parameters} parameters
 * @param {Caller} caller
 */
export async function readStandings (parameters, caller) {
  const request = { ...filterOf(parameters), limit: MOST_STANDINGS }
  return (await callOnce('GetStandings', request, caller)).standings
}

/**
 * The same rows in the same places, each as it now stands.
 * @param {Listing} shown
 * @param {Listing} fresh
 * @returns {Listing}
 */
export function heldStill (shown, fresh) {
  const freshById = new Map(fresh.games.map(game => [game.gameId, game]))
  const oldest = (/** @type {Listing} */ { games, nextPageToken }) =>
    nextPageToken ? Date.parse(games[games.length - 1].createTime) : -Infinity
  const isNew = (/** @type {Game} */ { gameId, createTime }) =>
    Date.parse(createTime) > oldest(shown) && !shown.games.some(game => game.gameId === gameId)
  const games = shown.games.map(
    game =>
      freshById.get(game.gameId) ?? { ...game, gone: Date.parse(game.createTime) > oldest(fresh) }
  )
  return { ...shown, games, hasNewGames: fresh.games.some(isNew) }
}

/**
 * The fresh standings, in the order of those that are shown.
 * @param {Standing[]} shown
 * @param {Standing[]} fresh
 */
export function inSameOrder (shown, fresh) {
  const places = new Map(shown.map(({ player }, place) => [player, place]))
  const placeOf = (/** @type {Standing} */ { player }) => places.get(player) ?? shown.length
  return fresh.toSorted((a, b) => placeOf(a) - placeOf(b))
}
