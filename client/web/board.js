import { element, setAttributes, setText, svgElement } from './dom.js'
import { lookOf, notationOf, sideName } from './rules.js'
import { Viewport } from './viewport.js'

/**
 * What a board shows.
 * @typedef {object} Scene
 * @property {import('./position.js').Position} position
 * @property {{ first: Cell, last: Cell }} [line] The winning line.
 * @property {Mark} [ghost] A mark that has yet to be played.
 * @property {Cell} [hint]
 */

/**
 * @param {Rules} rules
 * @param {number} player
 */
export function markIcon (rules, player) {
  return svgElement(
    'svg',
    { class: 'mark', 'aria-hidden': 'true' },
    svgElement('use', { href: `#${lookOf(rules)}-${player}` })
  )
}

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
export function sameCell (a, b) {
  return Boolean(a && b && a.row === b.row && a.col === b.col)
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

/** Draws a board as a grid of buttons, one for each cell of its viewport. */
export class Board {
  #rules
  #notation
  /** @type {Scene} */
  #scene
  /** @type {HTMLButtonElement[]} */
  #buttons = []
  #rowLabels = element('div', { class: 'row-labels', 'aria-hidden': 'true' })
  #colLabels = element('div', { class: 'col-labels', 'aria-hidden': 'true' })
  #line = svgElement('svg', { class: 'line', 'aria-hidden': 'true' })
  onDraw = () => {}

  /**
   * Nothing shows until `fit` is called.
   * @param {Rules} rules
   * @param {Scene} scene
   */
  constructor (rules, scene) {
    this.#rules = rules
    this.#notation = notationOf(rules)
    this.#scene = scene
    this.viewport = new Viewport(rules)
    this.grid = element('div', {
      role: 'grid',
      'aria-label': 'Board',
      'aria-rowcount': rules.rows,
      'aria-colcount': rules.cols
    })
    const surface = element('div', { class: 'surface' }, this.grid, this.#line)
    this.element = element(
      'div',
      { class: `board ${lookOf(rules)}` },
      this.#rowLabels,
      surface,
      this.#colLabels
    )
  }

  /** @param {number} pixels About how wide and high the board may be. */
  fit (pixels) {
    if (!this.viewport.fit(pixels)) return
    const { rows, cols, partial } = this.viewport
    const hadFocus = this.grid.contains(document.activeElement)
    this.element.style.setProperty('--rows', String(rows))
    this.element.style.setProperty('--cols', String(cols))
    this.element.classList.toggle('partial', partial)
    this.#buttons = Array.from({ length: rows * cols }, () => element('button', { type: 'button' }))
    const gridRow = (/** @type {number} */ row) =>
      element(
        'div',
        { role: 'row' },
        ...this.#buttons
          .slice(row * cols, (row + 1) * cols)
          .map(cell => element('div', { role: 'gridcell' }, cell))
      )
    this.grid.replaceChildren(...Array.from({ length: rows }, (_, row) => gridRow(row)))
    this.#rowLabels.replaceChildren(...Array.from({ length: rows }, () => element('span')))
    this.#colLabels.replaceChildren(...Array.from({ length: cols }, () => element('span')))
    this.draw()
    if (hadFocus) this.buttonOf(this.viewport.cursor).focus({ preventScroll: true })
  }

  /**
   * Nothing if the target is not one of the board's cells.
   * @param {EventTarget | null} target
   */
  cellOf (target) {
    const index = this.#buttons.findIndex(cell => cell === target)
    return index < 0 ? undefined : this.#cellAt(index)
  }

  /** @param {Cell} cell It must be in the viewport. */
  buttonOf ({ row, col }) {
    const { top, left, cols } = this.viewport
    return this.#buttons[(row - top) * cols + col - left]
  }

  /**
   * Lets a mark that has just been drawn fall or settle into place.
   * @param {Cell} cell
   */
  animate (cell) {
    if (!this.viewport.shows(cell) || matchMedia('(prefers-reduced-motion)').matches) return
    const height = cell.row - this.viewport.top + 1
    const mark = this.buttonOf(cell).firstElementChild
    if (this.#rules.gravity) {
      mark?.animate(
        { translate: [`0 ${-100 * height}%`, '0 0'] },
        { duration: 140 * Math.sqrt(height), easing: 'cubic-bezier(.4, 0, .9, .6)' }
      )
    } else mark?.animate({ scale: [1.2, 1], opacity: [0.5, 1] }, 120)
  }

  /** @param {Scene} scene */
  draw (scene = this.#scene) {
    this.#scene = scene
    const { top, left, rows, cols } = this.viewport
    this.#buttons.forEach((cell, index) => this.#drawCell(cell, this.#cellAt(index)))
    for (const [index, row] of [...this.grid.children].entries()) {
      row.ariaRowIndex = String(top + index + 1)
    }
    for (const [index, label] of [...this.#rowLabels.children].entries()) {
      setText(label, this.#notation.row(top + index))
    }
    for (const [index, label] of [...this.#colLabels.children].entries()) {
      setText(label, this.#notation.col(left + index))
    }
    const { line } = scene
    setAttributes(this.#line, {
      viewBox: `${left - 0.5} ${top - 0.5} ${cols} ${rows}`
    }).replaceChildren(
      ...(line
        ? [
            svgElement('path', {
              d: `M${line.first.col} ${line.first.row} ${line.last.col} ${line.last.row}`
            })
          ]
        : [])
    )
    this.onDraw()
  }

  /** @param {number} index */
  #cellAt (index) {
    const { top, left, cols } = this.viewport
    return { row: top + Math.floor(index / cols), col: left + (index % cols) }
  }

  /**
   * @param {HTMLButtonElement} target
   * @param {Cell} cell
   */
  #drawCell (target, cell) {
    const rules = this.#rules
    const { position, line, ghost, hint } = this.#scene
    const player = position.playerAt(cell)
    const shown = player || (ghost && sameCell(cell, ghost) ? ghost.player : 0)
    if (target.dataset.shown !== String(shown)) {
      target.replaceChildren(...(shown ? [markIcon(rules, shown)] : []))
    }

    const is = {
      last: sameCell(cell, position.marks.at(-1)),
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
      this.#notation.cell(cell),
      player ? sideName(rules, player) : 'empty',
      is.last && 'last move',
      is.winning && 'winning line',
      is.hint && 'hint'
    ]
    setAttributes(target, {
      class: Object.entries(is)
        .flatMap(([name, holds]) => (holds ? name : []))
        .join(' '),
      'data-shown': shown,
      'aria-label': spoken.filter(Boolean).join(', '),
      tabindex: sameCell(cell, this.viewport.cursor) ? 0 : -1
    })
    if (target.parentElement) target.parentElement.ariaColIndex = String(cell.col + 1)
  }
}
