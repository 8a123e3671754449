// All that the game's screen shows, derived from its state. Nothing here changes that state, except
// in answer to a press.

import { actions } from './actions.js'
import { board } from './board.js'
import { element } from './dom.js'
import { headline } from './headline.js'
import { tags } from './labels.js'
import { link } from './links.js'
import { moveList } from './move-list.js'
import { overview } from './overview.js'
import { playerCards } from './players.js'
import { reviewCard } from './review.js'
import { gameName } from './rules.js'
import { linksCard } from './share.js'
import { describeClock } from './words.js'

/** @typedef {import('./game-state.js').GameState} GameState */

/**
 * The mark that is on its way, or that a press would play.
 * @param {GameState} state
 */
function intendedMark ({ match, position, aimedAt, transient }) {
  const { pending, mayMove, player } = match
  if (pending?.rpc === 'Move') return /** @type {Mark} */ (pending.request)
  const target = transient.tapped ?? aimedAt
  const landing = target && mayMove ? position.landing(target) : undefined
  return landing && { ...landing, player }
}

/**
 * @param {GameState} state
 * @returns {import('./board.js').Scene}
 */
function scene (state) {
  const {
    rules,
    position,
    viewport,
    match,
    reviewedMove,
    transient: { justPlayed, hint }
  } = state
  const always = { rules, position, viewport, justPlayed }
  if (reviewedMove?.better) {
    const { better, player } = reviewedMove
    return { ...always, better, ghost: { ...better, player } }
  }
  if (state.looksBack) return always
  return { ...always, line: match.status.winningLine, hint: hint?.cell, ghost: intendedMark(state) }
}

/**
 * @param {Game} game
 * @param {boolean} isGuest
 */
function about ({ rules, labels }, isGuest) {
  const linkFor = isGuest ? undefined : (/** @type {string} */ label) => link('games', { label })
  const terms = [
    gameName(rules),
    describeClock(rules),
    rules.renju && 'Black may not make a double three, a double four, or six in a row',
    rules.illegalMoveLoses && 'an illegal move loses'
  ]
  return element(
    'p',
    { class: 'card' },
    terms.filter(Boolean).join(' · '),
    ...tags(labels, linkFor)
  )
}

/** @param {GameState} state */
export function gameView (state) {
  const { match, review, viewport } = state
  const { isGuest } = match.visitor // The other screens would ask for a key, so nothing leads there.
  const classes = [
    'game',
    isGuest && 'guest',
    match.over && 'over',
    match.mayMove && !state.looksBack && 'my-turn'
  ]
  return element(
    'div',
    { class: classes.filter(Boolean).join(' ') },
    element(
      'div',
      { class: 'in-sight' },
      element('div', { class: 'players' }, ...playerCards(match)),
      headline(state),
      board(scene(state)),
      actions(state)
    ),
    element(
      'div',
      { class: 'panel' },
      review && reviewCard(state, review),
      viewport.partial && overview(state),
      moveList(state),
      linksCard(state),
      about(match.game, isGuest)
    )
  )
}
