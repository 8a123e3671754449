// Creating games, and remembering this browser's seat in each.

import { call } from './api.js'
import { withKey } from './keys.js'
import { gameLink } from './links.js'

/**
 * @typedef {import('./links.js').Seat} Seat
 * @typedef {{ seatTokens: string[], watchToken: string }} Tokens
 * @typedef {{ gameId: string, seat: Seat, tokens?: Tokens }} OwnGame Open servers have no tokens.
 */

const STORED_AS = 'tictactoe-games'
const GAMES_REMEMBERED = 200

/** @returns {OwnGame[]} */
const ownGames = () => JSON.parse(localStorage.getItem(STORED_AS) ?? '[]')

/**
 * Nothing unless this browser created the game.
 * @param {string} gameId
 */
export function ownGame (gameId) {
  return ownGames().find(game => game.gameId === gameId)
}

/** @param {number} bytes */
function randomText (bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), byte =>
    byte.toString(16).padStart(2, '0')
  ).join('')
}

/**
 * Creates a game, and goes to it.
 * @param {{ rules: Rules, players: string[], bots: Bot[], gameId?: string, labels?: object }} request
 * @param {Seat} seat
 * @param {AbortSignal} signal
 * @param {Tokens} tokens
 */
export async function startGame (
  request,
  seat,
  signal,
  tokens = { seatTokens: [randomText(16), randomText(16)], watchToken: randomText(16) }
) {
  const gameId = request.gameId ?? randomText(8)
  const seatTokens = tokens.seatTokens.map((token, index) =>
    request.bots.some(bot => bot.player === index + 1) ? '' : token
  )
  await withKey(async caller => {
    const own = { gameId, seat, tokens: caller.secret ? { ...tokens, seatTokens } : undefined }
    await call('CreateGame', { ...request, ...own.tokens, gameId }, caller)
    localStorage.setItem(STORED_AS, JSON.stringify([own, ...ownGames()].slice(0, GAMES_REMEMBERED)))
  }, signal)
  location.hash = gameLink(gameId, seat)
}
