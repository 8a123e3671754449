// What a review says, in words and as a strip of who was winning.

import { markIcon } from './board.js'
import { element } from './dom.js'
import { lookOf, notationOf, sideName } from './rules.js'
import { counted, describeEnding } from './words.js'

/** @typedef {import('./game-state.js').GameState} GameState */

/** @param {ReviewedMove[]} review */
export const mistakesIn = review => review.filter(move => move.better)

/** @param {ReviewedMove} mistake */
export const isProved = ({ before, after }) => ![before, after].includes('OUTCOME_UNSPECIFIED')

/**
 * The mistake after which the loser stayed lost, if there is one.
 * @param {ReviewedMove[]} review
 * @param {GameStatus} status
 */
export function losingMove (review, { winner }) {
  const last = mistakesIn(review).at(-1)
  return last?.player === 3 - winner && last.after === 'OUTCOME_LOSS' ? last : undefined
}

/**
 * Who wins with best play after the move.
 * @param {ReviewedMove} move
 */
function prospect ({ player, after }) {
  if (after === 'OUTCOME_UNSPECIFIED') return 'unproved'
  if (after === 'OUTCOME_DRAW') return 'drawn'
  return after === 'OUTCOME_WIN' ? player : 3 - player
}

/**
 * @param {Rules} rules
 * @param {ReviewedMove} move
 */
export function describeProspect (rules, move) {
  const winner = prospect(move)
  if (winner === 'unproved') return 'No outcome is proved'
  return winner === 'drawn'
    ? 'Drawn with best play'
    : `${sideName(rules, winner)} wins with best play`
}

/**
 * @param {Rules} rules
 * @param {ReviewedMove} mistake
 * @param {Cell} better
 */
export function describeMistake (rules, mistake, better) {
  const { moveNumber, player, cell, before } = mistake
  const hadWin = before === 'OUTCOME_WIN'
  const proved = hadWin ? 'threw away a win' : 'threw away a draw'
  const possible = hadWin ? 'passed up a forced win' : 'allowed a forced win'
  const name = notationOf(rules).cell
  const move = `Move ${moveNumber}: ${sideName(rules, player)}'s ${name(cell)}`
  return {
    title: isProved(mistake) ? 'A proved mistake' : 'A possible mistake',
    detail: `${move} ${isProved(mistake) ? proved : possible}. Better:\u00a0${name(better)}.`
  }
}

/**
 * @param {GameState} state
 * @param {ReviewedMove[]} review
 */
function verdict ({ rules, match }, review) {
  const losing = losingMove(review, match.status)
  if (losing) {
    const lost = isProved(losing) ? 'lost it at' : 'had lost it by'
    return `${sideName(rules, losing.player)} ${lost} move ${losing.moveNumber}`
  }
  const proved = mistakesIn(review).filter(isProved).length
  const possible = mistakesIn(review).length - proved
  const counts = [
    proved && counted(proved, 'mistake'),
    possible && counted(possible, 'possible mistake')
  ]
  return counts.filter(Boolean).join(' and ') || 'No mistake was found'
}

/** @param {ReviewedMove[]} review */
function keyToStrip (review) {
  const sentences = [
    'The colour is that of whoever wins with best play.',
    review.some(move => prospect(move) === 'drawn') && 'Half and half is a draw.',
    review.every(isProved)
      ? 'All of it is proved.'
      : 'That is proved. Grey is not known, and may hide mistakes.',
    !mistakesIn(review).every(isProved) &&
      'A possible mistake is not proved: it may have changed nothing.'
  ]
  return sentences.filter(Boolean).join(' ')
}

/**
 * A bar for each move, filled from the top for player 1 and from the bottom for player 2.
 * @param {GameState} state
 * @param {ReviewedMove[]} review
 */
function strip (state, review) {
  const title = (/** @type {ReviewedMove} */ move) =>
    `Move ${move.moveNumber}: ${describeProspect(state.rules, move)}`
  const turningPoints = review.filter(
    (move, index) => index === 0 || prospect(move) !== prospect(review[index - 1])
  )
  const bars = review.map(move =>
    element('span', {
      'data-prospect': prospect(move),
      class: move.moveNumber === state.position.step && 'shown',
      title: title(move),
      onclick: () => state.seek(move.moveNumber)
    })
  )
  const spoken = `Who was winning. ${turningPoints.map(title).join('. ')}.`
  return element(
    'div',
    { class: `strip ${lookOf(state.rules)}-colours`, role: 'img', 'aria-label': spoken },
    markIcon(state.rules, 1),
    markIcon(state.rules, 2),
    element('div', {}, ...bars)
  )
}

/**
 * @param {GameState} state
 * @param {ReviewedMove[]} review
 */
export function reviewCard (state, review) {
  return element(
    'section',
    { class: 'card review', 'aria-label': 'The review' },
    element('h2', {}, verdict(state, review)),
    strip(state, review),
    element('small', {}, `${describeEnding(state.rules, state.match.status)} ${keyToStrip(review)}`)
  )
}
