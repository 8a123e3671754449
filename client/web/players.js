import { serverNow } from './api.js'
import { markIcon } from './board.js'
import { element, setText } from './dom.js'
import { seconds, sideName } from './rules.js'

const TICK_MS = 100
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
 * A player's name, side and running clock. It keeps itself up to date.
 * @param {import('./match.js').Match} match
 * @param {number} player
 */
export function playerCard (match, player) {
  const { rules, players } = match.game
  const side = sideName(rules, player)
  const person = match.side ? (player === match.side ? 'You' : 'Friend') : ''
  const role = match.isBot(player) ? 'Bot' : person
  const name = players[player - 1] ?? role
  const detail = name && (role === 'You' && name !== role ? `${side}, you` : side)
  const clock = element('span', { class: 'clock', role: 'timer', 'aria-label': `${side}'s time` })
  const card = element(
    'div',
    { class: 'player' },
    markIcon(rules, player),
    element(
      'span',
      { class: 'who' },
      element('b', { title: name }, name || side),
      element('small', {}, detail)
    ),
    clock
  )

  const tick = () => {
    const { status } = match
    const time = timeOf(rules.clock ?? {}, status, player)
    const onTurn = status.nextPlayer === player
    const ranOut = status.endReason === 'END_REASON_TIMEOUT' && status.winner !== player
    const shown = ranOut ? 0 : onTurn || time.total === Infinity ? time.move : time.total
    card.classList.toggle('on-turn', onTurn)
    clock.classList.toggle('urgent', ranOut || (onTurn && shown < URGENT_SECONDS))
    clock.hidden = shown === Infinity || match.isBot(player)
    if (!clock.hidden) {
      setText(
        clock,
        asClock(shown) +
          (shown < time.total && time.total < Infinity && !ranOut
            ? ` of ${asClock(time.total)}`
            : '')
      )
    }
  }
  const timer = setInterval(tick, TICK_MS)
  match.caller.signal.addEventListener('abort', () => clearInterval(timer))
  tick()
  return card
}
