// A rematch has the same rules, and the sides swapped. Between friends its id follows from the last
// game's and each keeps their token, so that neither needs a new link.

import { call, isRefusal, pause } from './api.js'
import { gameLink } from './links.js'
import { ownGame, startGame } from './new-game.js'

/** @typedef {import('./match.js').Match} Match */

const LONGEST_ID = 64

/** @param {Match} match */
function nextGameId ({ game }) {
  const [, first, number = 1] = /^(.*?)(?:--(\d+))?$/.exec(game.gameId) ?? []
  return `${first}--${Number(number) + 1}`.slice(-LONGEST_ID)
}

/** @param {Match} match */
function nextSeat ({ seat, side }) {
  return side ? { ...seat, side: String(3 - side) } : seat
}

/** @param {Match} match */
export function startRematch (match) {
  const { gameId, rules, players, labels } = match.game
  const tokens = ownGame(gameId)?.tokens
  const request = {
    rules,
    labels,
    players: players.toReversed(),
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
 * Gives the link to the rematch once the friend has started it. It looks less and less often.
 * @param {Match} match
 */
export async function awaitRematch (match) {
  const gameId = nextGameId(match)
  for (let pauseMs = 1000; ; pauseMs *= 1.1) {
    try {
      await call('GetGame', { gameId }, match.caller)
      return gameLink(gameId, nextSeat(match))
    } catch (error) {
      // These are how a token and a player key are told that there is no such game.
      if (!isRefusal(error, 'GAME_NOT_FOUND', 'BAD_CREDENTIALS', 'NOT_ALLOWED')) throw error
    }
    await pause(pauseMs, match.caller.signal)
  }
}
