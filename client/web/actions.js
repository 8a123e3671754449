import { button, element, setEnabled } from './dom.js'
import { gameLink } from './links.js'
import { awaitRematch, startRematch } from './rematch.js'
import { sideName } from './rules.js'

/**
 * The buttons for what a seat may do, and the function that brings them up to date.
 * @param {import('./match.js').Match} match
 */
export function actions (match) {
  const { gameId, rules } = match.game
  const hint = button('Hint', () => match.askForHint())
  const undo = button('Undo', () => match.undo())
  const resign = button('Resign', () => {
    if (resign.classList.contains('danger')) match.resign()
    askToConfirm(!resign.classList.contains('danger'))
  })
  const askToConfirm = (/** @type {boolean} */ asking) => {
    resign.textContent = resign.classList.toggle('danger', asking) ? 'Yes, resign' : 'Resign'
  }
  resign.addEventListener('blur', () => askToConfirm(false))

  const rematch = button(
    'Rematch',
    () =>
      match.attempt(async () => {
        setEnabled(rematch, false)
        await startRematch(match).finally(() => setEnabled(rematch, true))
      }),
    { class: 'primary' }
  )
  const join = element('a', { class: 'button primary', hidden: true }, 'Join the rematch')
  const newGame = element('a', { class: 'button', href: '#/' }, 'New game')
  const seats = [1, 2].map(player =>
    element(
      'a',
      { class: 'button', href: gameLink(gameId, { ...match.seat, side: String(player) }) },
      `Play ${sideName(rules, player)}`
    )
  )

  let awaited = false
  function update () {
    const playing = match.plays && !match.over
    hint.hidden = undo.hidden = !playing || !match.privileged
    resign.hidden = !playing
    setEnabled(hint, match.mover > 0 && !match.seeksHint)
    setEnabled(undo, match.undoCount > 0)
    for (const seat of seats) seat.hidden = match.over || Boolean(match.seat.side)
    rematch.hidden = !match.plays || !match.over || !match.privileged || !join.hidden
    newGame.hidden = !match.over || !match.privileged
    if (!match.over || !match.betweenFriends || awaited) return
    awaited = true
    match.attempt(async () => {
      join.href = await awaitRematch(match)
      join.hidden = false
      match.tell('Your friend has started a rematch.')
    })
  }
  return {
    element: element(
      'div',
      { class: 'buttons actions' },
      hint,
      undo,
      resign,
      rematch,
      join,
      newGame,
      ...seats
    ),
    update
  }
}
