import { markIcon } from './board.js'
import { button, element, setAttributes, setEnabled } from './dom.js'
import { notationOf, sideName } from './rules.js'

const MOVES_LISTED = 120

/**
 * @param {Rules} rules
 * @param {PlayedMove} move
 */
export function describeMove (rules, move) {
  const [side, cell] = [sideName(rules, move.player), notationOf(rules).cell(move)]
  return move.takesBack ? `${side}'s ${cell} was taken back` : `${side} played ${cell}`
}

/** A game's moves, and the controls that step through them. */
export class MoveList {
  #rules
  #moves
  #onSeek
  #step = 0
  #drawn = ''
  #list = element('ol', { 'aria-label': 'Moves' })
  #slider = element('input', { type: 'range', min: 0, 'aria-label': 'Move shown' })
  #back
  #forward

  /**
   * @param {Rules} rules
   * @param {PlayedMove[]} moves It may grow.
   * @param {(step: number) => void} onSeek
   * @param {AbortSignal} signal
   */
  constructor (rules, moves, onSeek, signal) {
    this.#rules = rules
    this.#moves = moves
    this.#onSeek = onSeek
    const stepper = (
      /** @type {string} */ sign,
      /** @type {string} */ name,
      /** @type {number} */ by
    ) => button(sign, () => onSeek(this.#step + by), { 'aria-label': name, title: name })
    this.#back = [stepper('«', 'Start of the game', -Infinity), stepper('‹', 'Previous move', -1)]
    this.#forward = [stepper('›', 'Next move', 1), stepper('»', 'Latest move', Infinity)]
    this.#slider.addEventListener('input', () => onSeek(this.#slider.valueAsNumber))
    addEventListener(
      'keydown',
      event => {
        const taken =
          event.defaultPrevented ||
          event.altKey ||
          event.metaKey ||
          event.target instanceof HTMLInputElement
        if (!taken && event.key === 'ArrowLeft') onSeek(this.#step - 1)
        if (!taken && event.key === 'ArrowRight') onSeek(this.#step + 1)
      },
      { signal }
    )
    this.element = element(
      'section',
      { class: 'card moves', 'aria-label': 'Step through the game' },
      element('div', { class: 'steppers' }, ...this.#back, this.#slider, ...this.#forward),
      this.#list
    )
  }

  /** @param {number} step How many of the moves the board shows. */
  draw (step) {
    const count = this.#moves.length
    const place = `Move ${step} of ${count}`
    if (place === this.#drawn) return
    this.#drawn = place
    this.#step = step
    setAttributes(this.#slider, { max: count, 'aria-valuetext': place }).valueAsNumber = step
    for (const control of this.#back) setEnabled(control, step > 0)
    for (const control of this.#forward) setEnabled(control, step < count)

    const hadFocus = this.#list.contains(document.activeElement)
    const first = Math.max(0, Math.min(step - MOVES_LISTED / 2, count - MOVES_LISTED)) & ~1
    const entries = this.#moves
      .slice(first, first + MOVES_LISTED + 1)
      .map(move => this.#entry(move))
    this.#list.replaceChildren(...entries.map(entry => element('li', {}, entry)))
    const current = entries.at(Math.max(0, step - 1 - first))
    if (!current) return
    current.tabIndex = 0
    if (hadFocus) current.focus({ preventScroll: true })
    this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2
  }

  /** @param {PlayedMove} move */
  #entry (move) {
    const entry = button('', () => this.#onSeek(move.moveNumber), {
      tabindex: -1,
      'aria-current': move.moveNumber === this.#step && 'step'
    })
    const side = setAttributes(markIcon(this.#rules, move.player), {
      'aria-hidden': false,
      role: 'img',
      'aria-label': sideName(this.#rules, move.player)
    })
    const cell = notationOf(this.#rules).cell(move)
    entry.append(
      element('small', {}, String(move.moveNumber)),
      side,
      move.takesBack ? `undo ${cell}` : cell
    )
    return entry
  }
}
