// A game's moves, and the controls that step through them.

import { markIcon } from './board.js'
import { button, element } from './dom.js'
import { isProved, mistakesIn } from './review.js'
import { notationOf, sideName } from './rules.js'

/** @typedef {import('./game-state.js').GameState} GameState */

// A long game lists the block of moves that the shown one is in, and a block on either side.
const MOVES_IN_BLOCK = 200

/**
 * @param {GameState} state
 * @param {PlayedMove} move
 * @param {ReviewedMove | undefined} mistake
 */
function entry (state, move, mistake) {
  const {
    rules,
    position: { step }
  } = state
  const { moveNumber, player, takesBack } = move
  const cell = notationOf(rules).cell(move)
  const attributes = {
    type: 'button',
    tabindex: moveNumber === Math.max(step, 1) ? 0 : -1,
    'aria-current': moveNumber === step && 'step',
    onclick: () => state.seek(moveNumber)
  }
  const content = [
    element('small', {}, String(moveNumber)),
    markIcon(rules, player, { role: 'img', 'aria-label': sideName(rules, player) }),
    takesBack ? `undo ${cell}` : cell,
    mistake && isProved(mistake) && element('b', { class: 'proved' }, 'mistake'),
    mistake && !isProved(mistake) && element('b', { title: 'A possible mistake' }, 'mistake?')
  ]
  return element('li', { key: moveNumber }, element('button', attributes, ...content))
}

/** @param {GameState} state */
function entries (state) {
  const {
    match: { moves },
    position: { step },
    review = []
  } = state
  const first = Math.max(Math.floor(step / MOVES_IN_BLOCK) - 1, 0) * MOVES_IN_BLOCK
  const end = first + 3 * MOVES_IN_BLOCK
  const mistakes = new Map(mistakesIn(review).map(move => [move.moveNumber, move]))
  const more = (/** @type {string} */ text, /** @type {number} */ nearest) =>
    element(
      'li',
      { key: text, class: 'more' },
      button(text, () => state.seek(nearest))
    )
  return [
    first > 0 && more(`Moves 1 to ${first}`, first),
    ...moves.slice(first, end).map(move => entry(state, move, mistakes.get(move.moveNumber))),
    end < moves.length && more(`Moves from ${end + 1}`, end + 1)
  ]
}

/** @param {GameState} state */
export function moveList (state) {
  const { step } = state.position
  const count = state.match.moves.length
  const stepper = (
    /** @type {string} */ sign,
    /** @type {string} */ name,
    /** @type {number} */ by
  ) =>
    button(sign, () => state.seek(step + by), {
      'aria-label': name,
      title: name,
      enabled: by < 0 ? step > 0 : step < count
    })
  const slider = element('input', {
    type: 'range',
    max: count,
    value: step,
    'aria-label': 'Move shown',
    'aria-valuetext': `Move ${step} of ${count}`,
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      state.seek(target.valueAsNumber)
  })
  return element(
    'section',
    { class: 'card moves repeats', 'aria-label': 'Step through the game' },
    element(
      'div',
      { class: 'steppers' },
      stepper('«', 'Start of the game', -Infinity),
      stepper('‹', 'Previous move', -1),
      slider,
      stepper('›', 'Next move', 1),
      stepper('»', 'Latest move', Infinity)
    ),
    element('ol', { 'aria-label': 'Moves' }, ...entries(state))
  )
}

/**
 * Gives the function that keeps the shown move in sight, to be called after each drawing. A new move
 * doesn't scroll a list that the user is pointing at, or has scrolled back.
 * @param {HTMLElement} list
 * @param {GameState} state
 */
export function moveListScroller (list, state) {
  let before = { step: -1, count: 0 }
  let leftAt = 0
  return () => {
    const now = { step: state.position.step, count: state.match.moves.length }
    const stepped = now.step !== before.step
    const isNews = now.count !== before.count
    before = now
    const inUse = list.matches(':hover') || list.scrollTop < leftAt - 1
    const shown = list.querySelector('[tabindex="0"]')
    if (!stepped || (isNews && inUse) || !(shown instanceof HTMLElement)) return
    // A row on either side stays in sight too.
    const [top, height] = [shown.offsetTop, shown.offsetHeight]
    list.scrollTop = Math.min(
      Math.max(list.scrollTop, top + 2 * height - list.clientHeight),
      top - height
    )
    leftAt = list.scrollTop
    if (list.contains(document.activeElement)) shown.focus({ preventScroll: true })
  }
}

/**
 * Left and right step through the game, unless the board or a field has a use for them.
 * @param {KeyboardEvent} event
 * @param {GameState} state
 */
export function stepByKey ({ key, target, defaultPrevented, altKey, metaKey }, state) {
  if (defaultPrevented || altKey || metaKey || target instanceof HTMLInputElement) return
  if (key === 'ArrowLeft') state.seek(state.position.step - 1)
  if (key === 'ArrowRight') state.seek(state.position.step + 1)
}
