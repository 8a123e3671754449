import { serverNow } from './api.js'
import { markIcon } from './board.js'
import { element } from './dom.js'
import { botOf, seconds, sideName } from './rules.js'
import { botName } from './words.js'

/** @typedef {import('./match.js').Match} Match */

const URGENT_SECONDS = 10

/**
 * A player's seconds for this move or the next, and for the whole game. Either may be Infinity.
 * @param {Clock} clock
 * @param {GameStatus} status
 * @param {number} player
 */
function timeOf (clock, status, player) {
  const total = status.timeLeft.length ? seconds(status.timeLeft[player - 1]) : Infinity
  const move = Math.min(total, seconds(clock.perMove) || Infinity)
  if (player !== status.nextPlayer || !status.turnDeadline) return { move, total }
  // The status has the totals as of the last move. Its deadline tells how much has gone since.
  const left = Math.min(Math.max((Date.parse(status.turnDeadline) - serverNow()) / 1000, 0), move)
  return { move: left, total: total - move + left }
}

/** @param {number} time In seconds. */
function asClock (time) {
  if (time < URGENT_SECONDS) return `0:0${(Math.floor(time * 10) / 10).toFixed(1)}`
  const whole = Math.floor(time)
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, '0')
  return whole < 3600
    ? `${Math.floor(whole / 60)}:${two(whole)}`
    : `${Math.floor(whole / 3600)}:${two(whole / 60)}:${two(whole)}`
}

/**
 * Nothing in a game with no clock.
 * @param {Match} match
 * @param {number} player
 */
function clock ({ game: { rules }, status }, player) {
  const { move, total } = timeOf(rules.clock ?? {}, status, player)
  if (move === Infinity) return false
  const onTurn = status.nextPlayer === player
  const ranOut = status.endReason === 'END_REASON_TIMEOUT' && status.winner !== player
  const shown = ranOut ? 0 : onTurn || total === Infinity ? move : total
  const attributes = {
    class: ranOut || (onTurn && shown < URGENT_SECONDS) ? 'clock urgent' : 'clock',
    role: 'timer',
    'aria-label': `${sideName(rules, player)}'s time`
  }
  const hasMore = shown < total && total < Infinity && !ranOut
  const rest = hasMore && element('small', {}, ` of ${asClock(total)}`)
  return element('span', attributes, asClock(shown), rest)
}

/**
 * @param {Match} match
 * @param {number} player
 */
function playerCard (match, player) {
  const { game, status, ownSide } = match
  const bot = botOf(game, player)
  const onTurn = status.nextPlayer === player
  const person = ownSide ? (player === ownSide ? 'You' : 'Friend') : ''
  const role = bot ? botName(bot) : person
  const colour = sideName(game.rules, player)
  const name = game.players[player - 1] ?? (role || colour)
  const details = [colour, role !== 'Friend' && role].filter(text => text && text !== name)
  return element(
    'div',
    { class: onTurn ? 'player on-turn' : 'player' },
    markIcon(game.rules, player),
    element('b', { title: name }, name),
    element('small', {}, details.join(' · ')),
    bot ? onTurn && element('small', { class: 'thinking' }, 'thinking…') : clock(match, player)
  )
}

/**
 * Each player's name, side and clock, as of now.
 * @param {Match} match
 */
export function playerCards (match) {
  return [playerCard(match, 1), playerCard(match, 2)]
}
