// A rematch has the same rules, and the sides swapped. Between friends its id follows from the last
// game's and each keeps their token, so that neither needs a new link.

import { call, isRefusal, pause } from './api.js'
import { gameLink } from './links.js'
import { ownGame, startGame } from './new-game.js'

/** @typedef {import('./match.js').Match} Match */

const LONGEST_ID = 64
const LONGEST_PAUSE_MS = 5000
const LABEL = 'rematch-of'

/** @param {Match} match */
function nextGameId ({ game }) {
  const [, first, number = 0] = /^(.*?)(?:-rematch(\d+))?$/.exec(game.gameId) ?? []
  return `${first}-rematch${Number(number) + 1}`.slice(-LONGEST_ID)
}

/** @param {Match} match */
function nextSeat ({ seat, side }) {
  return side ? { ...seat, side: String(3 - side) } : seat
}

/** @param {Match} match */
export function startRematch (match) {
  const { gameId, rules, players, bots } = match.game
  const tokens = ownGame(gameId)?.tokens
  const request = {
    rules,
    labels: { [LABEL]: gameId }, // The old ones may enter it in somebody's tournament.
    players: players.toReversed(),
    bots: bots.map(({ player, level }) => ({ player: 3 - player, level })),
    gameId: match.betweenFriends ? nextGameId(match) : undefined
  }
  return startGame(
    request,
    nextSeat(match),
    match.caller.signal,
    tokens && { ...tokens, seatTokens: tokens.seatTokens.toReversed() }
  )
}

/**
 * Gives the link to the rematch once it has been started.
 * @param {Match} match
 */
export async function awaitRematch (match) {
  const gameId = nextGameId(match)
  for (let pauseMs = 1000; ; pauseMs = Math.min(1.1 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      const { game } = await call('GetGame', { gameId }, match.caller)
      if (game.labels[LABEL] === match.game.gameId) return gameLink(gameId, nextSeat(match))
    } catch (error) {
      // These are how a token and a player key are told that there is no such game.
      if (!isRefusal(error, 'GAME_NOT_FOUND', 'BAD_CREDENTIALS', 'NOT_ALLOWED')) throw error
    }
    await pause(pauseMs, match.caller.signal)
  }
}
