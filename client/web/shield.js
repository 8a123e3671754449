// Makes a double click or a double tap count once.
//
// The second press would repeat the action, or hit whatever has taken the control's place. So for a
// moment an unseen shield covers the spot. Controls within `.repeats`, and the board, go without.

import { find } from './dom.js'

const DOUBLE_PRESS_MS = 600
// Somebody who is kept waiting presses again, perhaps just as the answer is drawn.
const IMPATIENCE_MS = 5000

const shield = find(document, '#shield', HTMLElement)
let pressedAt = -Infinity
let timer = 0

/** Call it again when a press has led to a new screen. */
export function shieldLastPress () {
  if (performance.now() - pressedAt > IMPATIENCE_MS) return
  shield.hidden = false
  clearTimeout(timer)
  timer = setTimeout(() => (shield.hidden = true), DOUBLE_PRESS_MS)
}

export function guardAgainstDoublePresses () {
  const onClick = (/** @type {MouseEvent} */ { target, detail, clientX, clientY }) => {
    const control = target instanceof Element && target.closest('button, a')
    const byKeyboard = detail === 0
    if (!control || byKeyboard || control.closest('.repeats, .board')) return
    pressedAt = performance.now()
    shield.style.translate = `${clientX}px ${clientY}px`
    shieldLastPress()
  }
  addEventListener('click', onClick, { capture: true })
  shield.addEventListener('mousedown', event => event.preventDefault()) // It would take the focus.
  // A key that is held down would press again and again.
  addEventListener(
    'keydown',
    event => event.repeat && event.key === 'Enter' && event.preventDefault()
  )
}
