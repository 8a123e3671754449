// For a board that doesn't fit the screen: a map of it, and ways to get about.

import { focusCursor } from './board-input.js'
import { button, changed, element, find } from './dom.js'
import { notationOf } from './rules.js'

/** @typedef {import('./game-state.js').GameState} GameState */

// The map is this many units wide and high, and shows at most one mark in each.
const MAP_SIDE = 100
// The frame stands off from the view by this much, so that even a tiny one is seen around its marks.
const FRAME_GAP = 3

/** @type {WeakMap<PlayedMove, string>} By the latest mark, as there may be a million before it. */
const dotsUpTo = new WeakMap()

/**
 * The marks, as an SVG path.
 * @param {GameState} state
 */
function dots ({ rules, position: { marks } }) {
  const latest = marks.at(-1)
  if (!latest) return ''
  if (!dotsUpTo.has(latest)) {
    const onMap = (/** @type {number} */ index, /** @type {number} */ side) =>
      Math.floor(((index + 0.5) * MAP_SIDE) / side)
    const spots = new Set(
      marks.map(({ row, col }) => onMap(row, rules.rows) * MAP_SIDE + onMap(col, rules.cols))
    )
    const path = [...spots].map(spot => `M${spot % MAP_SIDE} ${Math.floor(spot / MAP_SIDE)}h0`)
    dotsUpTo.set(latest, path.join(''))
  }
  return dotsUpTo.get(latest)
}

/**
 * @param {GameState} state
 * @param {Cell} cell
 */
export function goTo ({ viewport }, cell) {
  viewport.centreOn(cell)
  changed()
  focusCursor()
}

/** @param {GameState} state */
function map (state) {
  const { rules, viewport } = state
  const [across, down] = [MAP_SIDE / rules.cols, MAP_SIDE / rules.rows]
  const onclick = (/** @type {MouseEvent & { currentTarget: Element }} */ event) => {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect()
    goTo(state, {
      row: Math.floor(((event.clientY - top) / height) * rules.rows),
      col: Math.floor(((event.clientX - left) / width) * rules.cols)
    })
  }
  return element(
    'svg',
    { class: 'map', viewBox: `0 0 ${MAP_SIDE} ${MAP_SIDE}`, 'aria-hidden': 'true', onclick },
    element('path', { d: dots(state) }),
    element('rect', {
      x: viewport.left * across - FRAME_GAP,
      y: viewport.top * down - FRAME_GAP,
      width: viewport.cols * across + 2 * FRAME_GAP,
      height: viewport.rows * down + 2 * FRAME_GAP
    })
  )
}

/** @param {GameState} state */
export function overview (state) {
  const { rules, viewport, position } = state
  const notation = notationOf(rules)
  const example = notation.cell({ row: rules.rows >> 1, col: rules.cols >> 1 })
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    target.setCustomValidity(
      notation.parse(target.value) ? '' : `Name a cell of this board, such as ${example}`
    )
  const onsubmit = (/** @type {Event & { target: HTMLFormElement }} */ event) => {
    event.preventDefault()
    const { value } = find(event.target, 'input', HTMLInputElement)
    goTo(state, notation.parse(value) ?? viewport.cursor)
  }
  const input = element('input', { required: true, placeholder: example, oninput })
  return element(
    'section',
    { class: 'card overview', 'aria-label': 'The whole board' },
    map(state),
    element(
      'form',
      { onsubmit },
      element('label', {}, 'Go to a cell', input),
      element(
        'div',
        { class: 'buttons' },
        element('button', {}, 'Go'),
        button('Last move', () => goTo(state, position.marks.at(-1) ?? viewport.cursor))
      )
    )
  )
}
