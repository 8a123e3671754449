// Who has come to a game, and what the server lets them do there.
//
// No call tells what a secret may do. But the server checks that first, so a request that can never
// succeed shows it by how it is refused.

import { call } from './api.js'
import { isRefusal, Refusal } from './connection.js'
import { storedKey } from './keys.js'

/**
 * @typedef {import('./api.js').Caller} Caller
 * @typedef {import('./links.js').Seat} Seat
 * @typedef {object} Visitor
 * @property {Seat} seat
 * @property {Caller} caller
 * @property {number[]} sidesHeld Those for which the server would take their moves.
 * @property {number[]} sidesPlayed Those of them that they have sat down at.
 * @property {boolean} serverIsOpen It has no keys.
 * @property {boolean} isAdmin They may create games, by their key or since the server is open.
 * @property {boolean} isGuest They have no key, on a server that has keys.
 */

const IMPOSSIBLE_MOVE_COUNT = 2 ** 31 - 1

/**
 * @param {keyof Responses} rpc
 * @param {object} impossibleRequest
 * @param {Caller} caller
 */
async function mayCall (rpc, impossibleRequest, caller) {
  const refusal = await call(rpc, impossibleRequest, caller).catch(error => error)
  if (!(refusal instanceof Refusal)) throw refusal
  return !isRefusal(refusal, 'BAD_CREDENTIALS', 'NOT_ALLOWED', 'NOT_YOUR_SEAT')
}

/**
 * @param {string} gameId
 * @param {Caller} caller
 */
export async function findSidesHeld (gameId, caller) {
  const request = { gameId, kind: 'OFFER_KIND_DRAW', moveCount: IMPOSSIBLE_MOVE_COUNT }
  const held = await Promise.all(
    [1, 2].map(player => mayCall('AnswerOffer', { ...request, player }, caller))
  )
  return [1, 2].filter(player => held[player - 1])
}

/**
 * @param {Seat} seat
 * @param {number[]} sidesHeld
 */
function sidesTaken ({ side, token }, sidesHeld) {
  if (side === 'watch') return []
  // A seat token is for one side, whatever its link says.
  if (side === 'both' || (token && sidesHeld.length === 1)) return sidesHeld
  return sidesHeld.filter(player => player === Number(side))
}

/**
 * @param {string} gameId
 * @param {Seat} seat The one that they ask for.
 * @param {Caller} caller
 * @returns {Promise<Visitor>}
 */
export async function identify (gameId, seat, caller) {
  const key = storedKey()
  const [sidesHeld, isAdmin] = await Promise.all([
    findSidesHeld(gameId, caller),
    mayCall('TakeBack', { gameId, count: -1 }, { ...caller, secret: key })
  ])
  const sidesPlayed = sidesTaken(seat, sidesHeld)
  return {
    seat: sidesPlayed.length === 1 ? { ...seat, side: String(sidesPlayed[0]) } : seat,
    caller,
    sidesHeld,
    sidesPlayed,
    serverIsOpen: isAdmin && !key,
    isAdmin,
    isGuest: !isAdmin && !key
  }
}
