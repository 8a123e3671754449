// The row of buttons for what the visitor may do.

import { button, element } from './dom.js'
import { gameLink } from './links.js'
import { mayStartRematch } from './rematch.js'
import { mistakesIn } from './review.js'
import { sideName } from './rules.js'

/** @typedef {import('./game-state.js').GameState} GameState */

/**
 * @param {string} text
 * @param {string} href
 * @param {string} look
 */
const linkButton = (text, href, look = '') =>
  element('a', { key: text, class: `button ${look}`, href }, text)

/** @param {GameState} state */
function forSpectator ({ match: { game, visitor }, rules }) {
  if (visitor.seat.side === 'watch') return []
  return visitor.sidesHeld.map(player =>
    linkButton(`Play ${sideName(rules, player)}`, gameLink(game.gameId, { side: String(player) }))
  )
}

/** @param {GameState} state */
function forPlayer (state) {
  const { match, transient } = state
  if (state.asksToResign) {
    // The way out keeps the focus that Resign had, so Enter twice does nothing.
    return [
      button('Yes, resign', () => state.act(() => match.resign()), {
        key: 'confirm',
        class: 'danger'
      }),
      button('Keep playing', () => state.act(), { key: 'resign' })
    ]
  }
  // Nothing acts on a position that isn't shown.
  const ready = !state.looksBack && !match.pending
  const onTurn = ready && match.mayMove
  const offer = (
    /** @type {string} */ text,
    /** @type {Offer['kind']} */ kind,
    possible = true
  ) => {
    const { declined, ownSide, status } = match
    const wasDeclined = declined?.kind === kind && declined.player === ownSide
    const enabled = ready && possible && !status.offer && !wasDeclined
    return button(text, () => state.act(() => match.offer(kind)), { key: kind, enabled })
  }
  const mayResign = match.ownSide ? match.pending?.rpc !== 'Resign' : !match.pending
  return [
    match.hasHints &&
      button('Hint', () => state.askForHint(), { enabled: onTurn && !transient.awaitsHint }),
    match.hasUndo &&
      button('Undo', () => state.act(() => match.undo()), {
        enabled: onTurn && match.hasMarkToTakeBack
      }),
    match.hasOffers && offer('Take back', 'OFFER_KIND_TAKE_BACK', match.hasMarkToTakeBack),
    match.hasOffers && offer('Offer draw', 'OFFER_KIND_DRAW'),
    button('Resign', () => state.askToResign(), { key: 'resign', enabled: mayResign })
  ]
}

/** @param {GameState} state */
function reviewButton (state) {
  const { match, review, position, awaitsReview } = state
  if (match.position.marks.length === match.openingLength || !match.takesTurns) return undefined
  if (!review) {
    const enabled = !awaitsReview
    return button('Review', () => state.askForReview(), { key: 'review', enabled })
  }
  const steps = mistakesIn(review).map(move => move.moveNumber)
  const next = steps.find(step => step > position.step) ?? steps[0]
  return button('Next mistake', () => state.seek(next), {
    key: 'review',
    class: 'repeats',
    enabled: steps.length > 0 && next !== position.step
  })
}

/** @param {GameState} state */
function rematchButton (state) {
  const { match, rematch, startsRematch } = state
  if (rematch) {
    return linkButton(`${rematch.hasSeat ? 'Join' : 'Watch'} the rematch`, rematch.link, 'primary')
  }
  const options = { key: 'rematch', class: 'primary', enabled: !startsRematch }
  return mayStartRematch(match) && button('Rematch', () => state.startRematch(), options)
}

/** @param {GameState} state */
function afterGame (state) {
  const offersNewGame = state.match.visitor.isAdmin && !state.rematch
  return [reviewButton(state), rematchButton(state), offersNewGame && linkButton('New game', '#/')]
}

/** @param {GameState} state */
export function actions (state) {
  const { over, plays } = state.match
  const buttonsFor = over ? afterGame : plays ? forPlayer : forSpectator
  return element('div', { class: 'buttons actions' }, ...buttonsFor(state))
}
