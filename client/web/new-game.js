import { call } from './api.js'
import { withKey } from './keys.js'
import { gameLink } from './links.js'
import { seconds } from './rules.js'
import { rememberSeat, seatTokensOf } from './seats.js'

/** @param {number} bytes */
function randomText (bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), byte =>
    byte.toString(16).padStart(2, '0')
  ).join('')
}

/**
 * The clock of a game that waits for both players to come.
 * @param {Clock} [clock]
 */
function patient (clock) {
  if (!seconds(clock?.perMove) && !seconds(clock?.total)) return undefined
  return { ...clock, startDelay: undefined, untimedFirstMove: true }
}

/**
 * Creates a game, and goes to it.
 * @param {{ rules: Rules, players: string[], bots: Bot[], gameId?: string, labels?: object }} game
 * @param {import('./links.js').Seat} seat Any token that the game needs and this lacks is made up.
 * @param {AbortSignal} signal
 */
export async function startGame (game, seat, signal) {
  const {
    side,
    token = randomText(16),
    friendToken = randomText(16),
    watchToken = randomText(16)
  } = seat
  const { gameId = randomText(8), rules } = game
  const betweenFriends = side !== 'both' && game.bots.length === 0
  await withKey(async caller => {
    const own = {
      side,
      ...(betweenFriends && { token, friendToken }),
      ...(caller.secret && { watchToken }) // Without keys, anyone may watch.
    }
    const request = {
      ...game,
      gameId,
      rules: { ...rules, clock: patient(rules.clock) },
      seatTokens: betweenFriends ? seatTokensOf(own) : [],
      watchToken: own.watchToken
    }
    await call('CreateGame', request, caller)
    rememberSeat(gameId, own)
  }, signal)
  location.hash = gameLink(gameId, { side })
}
