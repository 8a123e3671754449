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
 * So that the game waits for both players to come.
 * @param {Clock} [clock]
 */
function withUntimedFirstMoves (clock) {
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
  // A token keeps strangers out of the seat, and has the server refuse hints and undos.
  const isGuarded = betweenFriends || (game.bots.length > 0 && game.players.length > 0)
  await withKey(async caller => {
    const own = {
      side,
      ...(isGuarded && { token }),
      ...(betweenFriends && { friendToken }),
      ...(caller.secret && { watchToken }) // Without keys, anyone may watch.
    }
    const request = {
      ...game,
      gameId,
      rules: { ...rules, clock: withUntimedFirstMoves(rules.clock) },
      seatTokens: isGuarded ? seatTokensOf(own) : [],
      watchToken: own.watchToken
    }
    rememberSeat(gameId, own) // First, since the user may leave before the answer comes.
    await call('CreateGame', request, caller)
  }, signal)
  location.hash = gameLink(gameId, { side })
}
