// The seats that this browser holds. Their tokens are kept here, so that no address needs them.

import { rematchId } from './links.js'

/**
 * @typedef {import('./links.js').Seat} Seat
 * @typedef {object} Stored Browsers hold these from earlier releases too, so the shape is fixed.
 * @property {string} gameId
 * @property {{ side?: string }} seat
 * @property {{ seatTokens: string[], watchToken?: string }} [tokens] One that isn't known is empty.
 */

const STORED_AS = 'tictactoe-games'
// This many with a token, and as many without.
const SEATS_REMEMBERED = 200

/** @returns {Stored[]} */
const stored = () => JSON.parse(localStorage.getItem(STORED_AS) ?? '[]')

/**
 * Player 1's, then player 2's.
 * @param {Seat} seat
 */
export function seatTokensOf ({ side, token = '', friendToken = '' }) {
  return side === '2' ? [friendToken, token] : [token, friendToken]
}

/**
 * @param {Stored} entry
 * @returns {Seat}
 */
function seatOf ({ seat: { side }, tokens }) {
  const [first, second] = tokens?.seatTokens ?? []
  const [token, friendToken] = side === '2' ? [second, first] : side === '1' ? [first, second] : []
  return {
    side,
    token: token || undefined,
    friendToken: friendToken || undefined,
    watchToken: tokens?.watchToken
  }
}

/**
 * There are two if a host has opened their own invitation.
 * @param {string} gameId
 */
export function seatsIn (gameId) {
  return stored()
    .filter(entry => entry.gameId === gameId)
    .map(seatOf)
}

/**
 * A rematch swaps the sides, and everyone keeps their tokens.
 * @param {Seat} seat
 * @returns {Seat}
 */
export function inRematch (seat) {
  return { ...seat, side: seat.side === 'both' ? 'both' : String(3 - Number(seat.side)) }
}

/**
 * The seat that an address means in this browser.
 * @param {string} gameId
 * @param {Seat} address
 * @returns {Seat}
 */
export function seatFor (gameId, address) {
  if (address.side === 'watch') return address
  const lastTime = stored().filter(entry => rematchId(entry.gameId) === gameId)
  const held = [...seatsIn(gameId), ...lastTime.map(seatOf).map(inRematch)]
  if (address.token) return { ...held.find(seat => seat.token === address.token), ...address }
  const named = held.find(seat => seat.side === address.side)
  const own = held.find(seat => seat.friendToken) ?? held.at(0)
  // A player who is sent their opponent's address gets their own seat. With no token to go by, the
  // address decides.
  return named ?? (own && (own.token || !address.side) ? own : address)
}

/**
 * @param {string} gameId
 * @param {Seat} seat
 */
export function rememberSeat (gameId, seat) {
  const { side, token, watchToken } = seat
  // A visit with the key must not wipe out a token.
  if (!token && seatsIn(gameId).some(held => held.side === side && held.token)) return
  const entry = { gameId, seat: { side }, tokens: { seatTokens: seatTokensOf(seat), watchToken } }
  const all = [
    entry,
    ...stored().filter(other => other.gameId !== gameId || other.seat.side !== side)
  ]
  const latest = (/** @type {boolean} */ withToken) =>
    all.filter(other => Boolean(seatOf(other).token) === withToken).slice(0, SEATS_REMEMBERED)
  localStorage.setItem(STORED_AS, JSON.stringify([...latest(true), ...latest(false)]))
}
