// A rematch has the same rules, and the sides swapped. Its id follows from the last game's, and
// everyone keeps their token, so that the friend and the spectators find it with no new link.

import { call } from './api.js'
import { isRefusal, pauseUntilSeen } from './connection.js'
import { storedKey } from './keys.js'
import { gameLink, rematchId } from './links.js'
import { startGame } from './new-game.js'
import { inRematch, seatFor, seatsIn } from './seats.js'
import { findSidesHeld } from './visitor.js'

/**
 * @typedef {import('./match.js').Match} Match
 * @typedef {{ link: string, hasSeat: boolean }} Rematch One that has been started.
 */

const LONGEST_PAUSE_MS = 5000
const LABEL = 'rematch-of'

/** @param {Match} match */
function linkToRematch ({ game, visitor: { seat }, plays }) {
  const place = plays ? { side: inRematch(seat).side } : { side: 'watch', token: seat.token }
  return gameLink(rematchId(game.gameId), place)
}

/**
 * On an open server an invited friend could create it too, but would lock the host out.
 * @param {Match} match
 */
export function mayStartRematch ({
  visitor: { seat, isAdmin, serverIsOpen },
  plays,
  betweenFriends
}) {
  const isInvited = betweenFriends && seat.token && !seat.friendToken
  return plays && isAdmin && !(isInvited && serverIsOpen)
}

/**
 * Whether this is a rematch that the last game's links don't open, since this browser lacked them.
 * @param {Match} match
 */
export function hasNewLinks ({ game: { labels }, visitor: { seat } }) {
  const lastTime = seatsIn(labels[LABEL])
  return lastTime.length > 0 && lastTime.every(old => old.friendToken !== seat.friendToken)
}

/** @param {Match} match */
export async function startRematch (match) {
  const { gameId, rules, players, bots } = match.game
  const { seat, caller } = match.visitor
  const rematch = {
    gameId: rematchId(gameId),
    rules,
    labels: { [LABEL]: gameId }, // The old ones may enter it in somebody's tournament.
    players: players.toReversed(),
    bots: bots.map(({ player, level }) => ({ player: 3 - player, level }))
  }
  try {
    await startGame(rematch, seatFor(rematch.gameId, inRematch(seat)), caller.signal)
  } catch (error) {
    if (!isRefusal(error, 'GAME_ID_TAKEN')) throw error
    location.hash = linkToRematch(match) // Another browser was quicker.
  }
}

/**
 * Resolves once somebody has started the rematch.
 * @param {Match} match
 * @returns {Promise<Rematch>}
 */
export async function awaitRematch (match) {
  const { game: played, visitor, plays } = match
  const gameId = rematchId(played.gameId)
  // An admin's key also finds a rematch that has new tokens.
  const secret = (visitor.isAdmin && storedKey()) || visitor.caller.secret
  const caller = { ...visitor.caller, secret }
  for (let pauseMs = 1000; ; pauseMs = Math.min(1.1 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      const { labels, createTime } = (await call('GetGame', { gameId }, caller)).game
      if (
        labels[LABEL] === played.gameId &&
        Date.parse(createTime) >= Date.parse(played.createTime)
      ) {
        const hasSeat = plays && (await findSidesHeld(gameId, caller)).length > 0
        return { link: linkToRematch(match), hasSeat }
      }
    } catch (error) {
      // These are how a token and a player key are told that there is no such game.
      if (!isRefusal(error, 'GAME_NOT_FOUND', 'BAD_CREDENTIALS', 'NOT_ALLOWED')) throw error
    }
    await pauseUntilSeen(pauseMs, caller.signal)
  }
}
