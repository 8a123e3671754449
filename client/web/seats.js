// The seats that this browser holds. Their tokens are kept here, so that no address needs them.

/**
 * @typedef {import('./links.js').Seat} Seat
 * @typedef {object} Stored
 * @property {string} gameId
 * @property {{ side?: string }} seat
 * @property {{ seatTokens: string[], watchToken?: string }} [tokens] One that isn't known is empty.
 */

const STORED_AS = 'tictactoe-games'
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
 * There are two if a host has opened their own invitation.
 * @param {string} gameId
 * @returns {Seat[]}
 */
export function seatsIn (gameId) {
  return stored()
    .filter(entry => entry.gameId === gameId)
    .map(({ seat: { side }, tokens }) => ({
      side,
      token: tokens?.seatTokens[Number(side) - 1] || undefined,
      friendToken: tokens?.seatTokens[2 - Number(side)] || undefined,
      watchToken: tokens?.watchToken
    }))
}

/**
 * The seat that an address means in this browser. A player who is sent their opponent's address
 * gets their own seat.
 * @param {string} gameId
 * @param {Seat} address
 * @returns {Seat}
 */
export function seatFor (gameId, address) {
  const held = seatsIn(gameId)
  if (address.side === 'watch') return address
  if (address.token) return { ...held.find(seat => seat.token === address.token), ...address }
  return (
    held.find(seat => seat.side === address.side) ??
    held.find(seat => seat.friendToken) ??
    held.find(seat => seat.token || !address.side) ??
    address
  )
}

/**
 * @param {string} gameId
 * @param {Seat} seat
 */
export function rememberSeat (gameId, seat) {
  const { side, token, watchToken } = seat
  if (!token && seatsIn(gameId).some(held => held.side === side && held.token)) return
  const entry = { gameId, seat: { side }, tokens: { seatTokens: seatTokensOf(seat), watchToken } }
  const others = stored().filter(other => other.gameId !== gameId || other.seat.side !== side)
  localStorage.setItem(STORED_AS, JSON.stringify([entry, ...others].slice(0, SEATS_REMEMBERED)))
}
