// Aiming, playing and panning on a board, by mouse, finger and keyboard.

import { find } from './dom.js'
import { sameCell } from './rules.js'

// A finger can't be sure of hitting a smaller cell.
const FINGER_PX = 30

/**
 * Nothing if the event is not on one of the board's cells.
 * @param {Event} event
 */
function cellOf ({ target }) {
  if (!(target instanceof HTMLButtonElement)) return undefined
  return { row: Number(target.dataset.row), col: Number(target.dataset.col) }
}

/** Gives the keyboard's focus to the cell at the viewport's cursor. */
export function focusCursor () {
  find(document, '[role=grid] [tabindex="0"]', HTMLElement).focus()
}

/**
 * @param {HTMLElement} grid
 * @param {import('./game-state.js').GameState} state
 */
export function listenToBoard (grid, state) {
  const { viewport } = state
  const cellPx = () => grid.clientWidth / viewport.cols

  let byFinger = false
  let dragged = false
  let held = { x: 0, y: 0 }
  let scrolled = { x: 0, y: 0 }

  /**
   * Pans by the whole cells in that distance, and gives the pixels that were used.
   * @param {number} x
   * @param {number} y
   */
  function panByPixels (x, y) {
    const [right, down] = [Math.trunc(x / cellPx()), Math.trunc(y / cellPx())]
    if (right || down) {
      viewport.pan(down, right)
      state.aim(undefined)
    }
    return { x: right * cellPx(), y: down * cellPx() }
  }

  grid.addEventListener('pointerdown', event => {
    byFinger = event.pointerType === 'touch'
    dragged = false
    held = { x: event.clientX, y: event.clientY }
  })
  grid.addEventListener('pointermove', event => {
    if (event.buttons && viewport.partial) {
      const used = panByPixels(held.x - event.clientX, held.y - event.clientY)
      held = { x: held.x - used.x, y: held.y - used.y }
      dragged ||= Boolean(used.x || used.y)
    } else if (event.pointerType !== 'touch' && !sameCell(cellOf(event), state.aimedAt)) {
      state.aim(cellOf(event))
    }
  })
  grid.addEventListener('pointerleave', () => state.aim(undefined))
  grid.addEventListener(
    'wheel',
    event => {
      if (!viewport.partial || event.ctrlKey) return
      event.preventDefault()
      const total = { x: scrolled.x + event.deltaX, y: scrolled.y + event.deltaY }
      const used = panByPixels(total.x, total.y)
      scrolled = { x: total.x - used.x, y: total.y - used.y }
    },
    { passive: false }
  )

  grid.addEventListener('click', event => {
    const cell = cellOf(event)
    const byPointer = event.detail > 0
    const unsure = byPointer && byFinger && cellPx() < FINGER_PX
    // At one screen, a double click would play for both sides.
    if (!cell || (byPointer && dragged) || (event.detail > 1 && !unsure)) return
    viewport.cursor = cell
    state.aimedAt = undefined
    state.press(cell, unsure)
  })

  grid.addEventListener('keydown', event => {
    /** @type {Record<string, [number, number]>} */
    const steps = {
      ArrowUp: [-1, 0],
      ArrowDown: [1, 0],
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      PageUp: [-viewport.rows, 0],
      PageDown: [viewport.rows, 0],
      Home: [0, -viewport.cols],
      End: [0, viewport.cols]
    }
    if (!steps[event.key] || event.altKey || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    viewport.cursor = cellOf(event) ?? viewport.cursor
    viewport.moveCursor(...steps[event.key])
    state.aim(viewport.cursor)
    focusCursor()
  })
}
