import { call, isRefusal, Refusal } from './api.js'
import { ownGame } from './new-game.js'

/**
 * What a caller may do in a game that it can read.
 * @param {string} gameId
 * @param {import('./links.js').Seat} seat
 * @param {import('./api.js').Caller} caller
 * @returns {Promise<import('./match.js').Rights>}
 */
export async function rightsIn (gameId, seat, caller) {
  if (seat.token) return 'play'
  if (!caller.secret || ownGame(gameId)) return 'all'
  // No call tells a key's role. But the role is checked first, so a request that can never succeed
  // shows it by how it is refused.
  const refusal = await call('TakeBack', { gameId, count: -1 }, caller).catch(error => error)
  if (!(refusal instanceof Refusal)) throw refusal
  if (isRefusal(refusal, 'NOT_ALLOWED')) return 'watch'
  return isRefusal(refusal, 'NOT_YOUR_SEAT') ? 'play' : 'all'
}
