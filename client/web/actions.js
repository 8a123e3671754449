import { button, element, setEnabled } from './dom.js'
import { gameLink } from './links.js'
import { awaitRematch, startRematch } from './rematch.js'
import { sideName } from './rules.js'

/** @typedef {import('./match.js').Match} Match */

/**
 * It takes two presses, and a double click is not two.
 * @param {Match} match
 */
function resignButton (match) {
  let asked = false
  const ask = (/** @type {boolean} */ asking) => {
    asked = asking
    resign.textContent = asking ? 'Yes, resign' : 'Resign'
    resign.classList.toggle('danger', asking)
  }
  const resign = button('Resign', event => {
    if (event.detail > 1) return
    if (asked) match.resign()
    ask(!asked)
  })
  resign.addEventListener('blur', () => ask(false))
  return resign
}

/**
 * The buttons for what a seat may do, and the function that brings them up to date.
 * @param {Match} match
 */
export function actions (match) {
  const { gameId, rules } = match.game
  const hint = button('Hint', () => match.askForHint())
  const undo = button('Undo', () => match.undo())
  const resign = resignButton(match)
  const onRematch = async () => {
    setEnabled(rematch, false)
    await match.attempt(() => startRematch(match))
    setEnabled(rematch, true)
  }
  const rematch = button('Rematch', onRematch, { class: 'primary' })
  const join = element('a', { class: 'button primary', hidden: true }, 'Join the rematch')
  const waiting = element('small', {}, 'If your friend starts a rematch, it will show here.')
  const newGame = element('a', { class: 'button', href: '#/' }, 'New game')
  const seatLink = (/** @type {number} */ player) =>
    element(
      'a',
      { class: 'button', href: gameLink(gameId, { ...match.seat, side: String(player) }) },
      `Play ${sideName(rules, player)}`
    )
  const seats = [1, 2].filter(player => !match.isBot(player)).map(seatLink)
  const controls = [hint, undo, resign, rematch, join, waiting, newGame, ...seats]
  const row = element('div', { class: 'buttons actions', tabindex: -1 }, ...controls)

  let awaited = false
  async function offerRematch () {
    awaited = true
    join.href = await awaitRematch(match)
    join.hidden = false
    match.tell('A rematch has started.')
  }

  function update () {
    const focused = controls.find(control => control === document.activeElement)
    const { over, plays, rights, betweenFriends } = match
    hint.hidden = undo.hidden = !plays || over || rights !== 'all'
    resign.hidden = !plays || over
    setEnabled(hint, match.mover > 0 && !match.seeksHint)
    setEnabled(undo, match.undoCount > 0)
    for (const seat of seats) seat.hidden = over || rights === 'watch' || Boolean(match.seat.side)
    rematch.hidden = !plays || !over || rights !== 'all' || !join.hidden
    waiting.hidden = !betweenFriends || !over || rights === 'all' || !join.hidden
    newGame.hidden = !over || rights !== 'all'
    if (focused?.hidden) row.focus({ preventScroll: true })
    if (over && betweenFriends && !awaited) match.attempt(offerRematch)
  }
  return { element: row, update }
}
