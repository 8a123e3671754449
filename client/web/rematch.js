// A rematch has the same rules, and the sides swapped. Its id follows from the last game's, and
// everyone keeps their token, so that the friend and the spectators find it with no new link.

import { call } from './api.js'
import { isRefusal, pause } from './connection.js'
import { storedKey } from './keys.js'
import { gameLink } from './links.js'
import { startGame } from './new-game.js'
import { seatsIn } from './seats.js'
import { sidesHeld } from './visitor.js'

/**
 * @typedef {import('./match.js').Match} Match
 * @typedef {{ link: string, hasSeat: boolean }} Rematch One that has been started.
 */

const LONGEST_ID = 64
const LONGEST_PAUSE_MS = 5000
const LABEL = 'rematch-of'

/** @param {Match} match */
function nextGameId ({ game }) {
  const [, first, number = 0] = /^(.*?)(?:-rematch(\d+))?$/.exec(game.gameId) ?? []
  return `${first}-rematch${Number(number) + 1}`.slice(-LONGEST_ID)
}

/** @param {Match} match */
function nextSeat ({ visitor: { seat }, side, plays }) {
  if (!plays) return { side: 'watch', token: seat.token }
  return side ? { ...seat, side: String(3 - side) } : seat
}

/**
 * On a server without keys an invited friend could create it too, but would lock the host out.
 * @param {Match} match
 */
export function mayStartRematch ({ visitor: { seat, isAdmin }, plays, betweenFriends }) {
  const isInvited = betweenFriends && seat.token && !seat.friendToken && !storedKey()
  return plays && isAdmin && !isInvited
}

/**
 * Whether this is a rematch that the last game's tokens don't open, since this browser lacked them.
 * @param {Match} match
 */
export function hasNewLinks ({ game: { labels }, visitor: { seat } }) {
  return (
    LABEL in labels && !seatsIn(labels[LABEL]).some(old => old.friendToken === seat.friendToken)
  )
}

/** @param {Match} match */
export async function startRematch (match) {
  const { gameId, rules, players, bots } = match.game
  const rematch = {
    gameId: nextGameId(match),
    rules,
    labels: { [LABEL]: gameId }, // The old ones may enter it in somebody's tournament.
    players: players.toReversed(),
    bots: bots.map(({ player, level }) => ({ player: 3 - player, level }))
  }
  try {
    await startGame(rematch, nextSeat(match), match.visitor.caller.signal)
  } catch (error) {
    if (!isRefusal(error, 'GAME_ID_TAKEN')) throw error
    location.hash = gameLink(rematch.gameId, nextSeat(match)) // Another browser was quicker.
  }
}

/**
 * Resolves once somebody has started the rematch.
 * @param {Match} match
 * @returns {Promise<Rematch>}
 */
export async function awaitRematch (match) {
  const gameId = nextGameId(match)
  const {
    caller: { secret, signal },
    isAdmin
  } = match.visitor
  // An admin's key also finds a rematch that has new tokens.
  const caller = { secret: (isAdmin && storedKey()) || secret, signal }
  for (let pauseMs = 1000; ; pauseMs = Math.min(1.1 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      const { game } = await call('GetGame', { gameId }, caller)
      if (game.labels[LABEL] === match.game.gameId) {
        const hasSeat = match.plays && (await sidesHeld(gameId, caller)).length > 0
        return { link: gameLink(gameId, nextSeat(match)), hasSeat }
      }
    } catch (error) {
      // These are how a token and a player key are told that there is no such game.
      if (!isRefusal(error, 'GAME_NOT_FOUND', 'BAD_CREDENTIALS', 'NOT_ALLOWED')) throw error
    }
    do await pause(pauseMs, signal)
    while (document.hidden && !signal.aborted)
  }
}
