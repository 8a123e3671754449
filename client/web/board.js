// A board, as a grid with a button for each cell of its viewport.

import { element } from './dom.js'
import { lookOf, notationOf, sameCell, sideName } from './rules.js'

/**
 * What a board shows.
 * @typedef {object} Scene
 * @property {Rules} rules
 * @property {import('./position.js').Position} position
 * @property {import('./viewport.js').Viewport} viewport
 * @property {boolean} [justPlayed] The last mark is to fall or settle into place.
 * @property {{ first: Cell, last: Cell }} [line] The winning line.
 * @property {Mark} [ghost] A mark that hasn't been played.
 * @property {Cell} [hint]
 * @property {Cell} [better] Where the last mark, which is a mistake, should have gone.
 */

/**
 * @param {Rules} rules
 * @param {number} player
 * @param {import('./dom.js').Attributes} attributes
 */
export function markIcon (rules, player, attributes = { 'aria-hidden': 'true' }) {
  const symbol = element('use', { href: `#${lookOf(rules)}-${player}` })
  return element('svg', { class: 'mark', ...attributes }, symbol)
}

/**
 * @param {Cell} cell
 * @param {Scene['line']} line
 */
function isOnLine ({ row, col }, line) {
  if (!line) return false
  const { first, last } = line
  const steps = Math.max(Math.abs(row - first.row), Math.abs(col - first.col))
  return (
    steps <= Math.max(last.row - first.row, Math.abs(last.col - first.col)) &&
    sameCell(
      { row, col },
      {
        row: first.row + steps * Math.sign(last.row - first.row),
        col: first.col + steps * Math.sign(last.col - first.col)
      }
    )
  )
}

/**
 * Whether a go board has dots on this line.
 * @param {number} index
 * @param {number} side
 */
const hasStars = (index, side) => side >= 13 && [3, (side - 1) / 2, side - 4].includes(index)

/**
 * @param {Scene} scene
 * @param {Cell} cell
 */
function gridCell ({ rules, position, viewport, justPlayed, line, ghost, hint, better }, cell) {
  const player = position.playerAt(cell)
  const shown = player || (ghost && sameCell(cell, ghost) ? ghost.player : 0)
  const last = sameCell(cell, position.marks.at(-1))
  const is = {
    last,
    fresh: last && justPlayed && !viewport.partial, // Panning would play the animation again.
    mistake: last && Boolean(better),
    better: sameCell(cell, better),
    winning: isOnLine(cell, line),
    hint: sameCell(cell, hint),
    ghost: shown !== player,
    star: hasStars(cell.row, rules.rows) && hasStars(cell.col, rules.cols),
    top: cell.row === 0,
    bottom: cell.row === rules.rows - 1,
    left: cell.col === 0,
    right: cell.col === rules.cols - 1
  }
  const spoken = [
    notationOf(rules).cell(cell),
    player ? sideName(rules, player) : 'empty',
    is.last && 'last move',
    is.better && 'better move',
    is.winning && 'winning line',
    is.hint && 'hint'
  ]
  const attributes = {
    type: 'button',
    class: Object.entries(is)
      .flatMap(([name, holds]) => (holds ? name : []))
      .join(' '),
    'data-row': cell.row,
    'data-col': cell.col,
    'data-shown': shown,
    'aria-label': spoken.filter(Boolean).join(', '),
    tabindex: sameCell(cell, viewport.cursor) ? 0 : -1
  }
  return element(
    'div',
    { role: 'gridcell', 'aria-colindex': cell.col + 1 },
    element('button', attributes, shown > 0 && markIcon(rules, shown))
  )
}

/** @param {Scene} scene */
function winningLine ({ viewport: { top, left, rows, cols }, line }) {
  if (!line) return false
  const { first, last } = line
  return element(
    'svg',
    { class: 'line', 'aria-hidden': 'true', viewBox: `${left - 0.5} ${top - 0.5} ${cols} ${rows}` },
    element('path', { d: `M${first.col} ${first.row} ${last.col} ${last.row}` })
  )
}

/**
 * It fills the room that it is given, and asks for room of its own shape.
 * @param {Scene} scene
 */
export function board (scene) {
  const { rules, viewport, position } = scene
  const notation = notationOf(rules)
  const rows = Array.from({ length: viewport.rows }, (_, index) => viewport.top + index)
  const cols = Array.from({ length: viewport.cols }, (_, index) => viewport.left + index)
  const labels = (/** @type {string} */ name, /** @type {string[]} */ texts) =>
    element(
      'div',
      { class: name, 'aria-hidden': 'true' },
      ...texts.map(text => element('span', {}, text))
    )
  const grid = element(
    'div',
    {
      role: 'grid',
      tabindex: -1,
      'aria-label': 'Board',
      'aria-rowcount': rules.rows,
      'aria-colcount': rules.cols
    },
    ...rows.map(row =>
      element(
        'div',
        { role: 'row', 'aria-rowindex': row + 1 },
        ...cols.map(col => gridCell(scene, { row, col }))
      )
    )
  )
  const fall = (position.marks.at(-1)?.row ?? 0) + 1
  return element(
    'div',
    { class: 'stage', style: `--rows: ${rows.length}; --cols: ${cols.length}; --fall: ${fall}` },
    element(
      'div',
      { class: `board ${lookOf(rules)}${viewport.partial ? ' partial' : ''}` },
      labels('row-labels', rows.map(notation.row)),
      element('div', { class: 'surface' }, grid, winningLine(scene)),
      labels('col-labels', cols.map(notation.col))
    )
  )
}
