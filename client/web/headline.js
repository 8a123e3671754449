import { serverNow } from './api.js'
import { element, setText } from './dom.js'
import { describeMove } from './move-list.js'
import { gameName, notationOf, seconds } from './rules.js'
import { describeEnding, describeGoal, describeState } from './words.js'

/** @typedef {import('./match.js').Match} Match */

/** @param {Match} match */
function title ({ game, status, side, againstBot, over, pending, mover }) {
  if (!side || (over && !status.winner)) return describeState(game.rules, status)
  if (over) return status.winner === side ? 'You won' : 'You lost'
  if (pending) return 'Sending…'
  if (mover) return 'Your turn'
  return againstBot ? 'The bot is thinking…' : 'Waiting for your opponent'
}

/** @param {Match} match */
function detail ({ game: { rules, createTime }, status, moves, hint, seeksHint, over }) {
  if (over) return describeEnding(rules, status)
  if (seeksHint) return 'Looking for a good move…'
  if (hint) return `The bot would play ${notationOf(rules).cell(hint)}.`
  const last = moves.at(-1)
  if (last) return `${describeMove(rules, last)}.`
  if (rules.clock?.untimedFirstMove) return `${describeGoal(rules)} First moves are not timed.`
  const delay = seconds(rules.clock?.startDelay)
  const delayed = serverNow() < Date.parse(createTime) + 1000 * delay
  return describeGoal(rules) + (delayed ? ` No clock runs in the first ${delay}\u00a0s.` : '')
}

/**
 * Where the game stands, in words that a screen reader speaks as they change.
 * @param {Match} match
 */
export function headline (match) {
  const lines = {
    title: element('h1'),
    detail: element('p'),
    note: element('p', { class: 'note' })
  }

  /** @param {number} step How many of the moves the board shows. */
  function update (step) {
    const { game, moves, status } = match
    const looksBack = step < moves.length
    const then = step ? `: ${describeMove(game.rules, moves[step - 1])}` : ''
    setText(lines.title, title(match))
    setText(lines.detail, looksBack ? `Move ${step} of ${moves.length}${then}.` : detail(match))
    setText(lines.note, status.note)
    document.title = `${title(match)} · ${gameName(game.rules)}`
  }
  return {
    element: element('div', { class: 'headline', role: 'status' }, ...Object.values(lines)),
    update
  }
}
