// Where the game stands, or the position that is shown in its place. It is always in sight, so all
// that the screen has to tell or ask goes here.

import { serverNow } from './api.js'
import { button, element } from './dom.js'
import { ACTION_NAMES } from './outbox.js'
import { goTo } from './overview.js'
import { mayStartRematch } from './rematch.js'
import { describeMistake, describeProspect } from './review.js'
import { botOf, notationOf, seconds, sideName } from './rules.js'
import { showInvitation } from './share.js'
import { describeEnding, describeGoal, describeMove, describeState } from './words.js'

/**
 * @typedef {import('./game-state.js').GameState} GameState
 * @typedef {import('./match.js').Match} Match
 * @typedef {{ title: string, detail: string, buttons?: import('./dom.js').Child[] }} Message
 */

const OFFERED = { OFFER_KIND_DRAW: 'a draw', OFFER_KIND_TAKE_BACK: 'a take-back' }
const HINTED = {
  OUTCOME_UNSPECIFIED: '',
  OUTCOME_WIN: '. It is a proved win',
  OUTCOME_DRAW: '. It is a proved draw',
  OUTCOME_LOSS: ', but best play beats any move'
}

/**
 * The result, or whom the game waits for.
 * @param {Match} match
 */
export function titleOf ({ game, status, ownSide, againstBot, over, pending, mayMove }) {
  if (over && ownSide && status.winner) return status.winner === ownSide ? 'You won' : 'You lost'
  if (pending) return `Sending your ${ACTION_NAMES[pending.rpc]}…`
  if (botOf(game, status.nextPlayer)) {
    return `${againstBot ? 'The' : `${sideName(game.rules, status.nextPlayer)}'s`} bot is thinking…`
  }
  if (over || !ownSide) return describeState(game.rules, status)
  return mayMove ? 'Your turn' : 'Waiting for your opponent'
}

/** @param {Match} match */
function beforeFirstMove ({ game: { rules, createTime } }) {
  if (rules.clock?.untimedFirstMove) return `${describeGoal(rules)} First moves are not timed.`
  const delay = seconds(rules.clock?.startDelay)
  const delayed = serverNow() < Date.parse(createTime) + 1000 * delay
  return describeGoal(rules) + (delayed ? ` No clock runs in the first ${delay}\u00a0s.` : '')
}

/**
 * Empty unless an offer is open, or has just been declined.
 * @param {Match} match
 */
function describeOffer ({ game: { rules }, status: { offer }, declined, ownSide }) {
  const name = (/** @type {number} */ player) =>
    player === ownSide ? 'You' : sideName(rules, player)
  if (declined) return `${name(3 - declined.player)} declined ${OFFERED[declined.kind]}.`
  if (!offer) return ''
  const made = offer.kind === 'OFFER_KIND_DRAW' ? 'offered' : 'asked for'
  return `${name(offer.player)} ${made} ${OFFERED[offer.kind]}.`
}

/** @param {GameState} state */
function detailInPlay ({ match, rules, hasNewLinks, transient: { awaitsHint, hint } }) {
  const { visitor, plays, moves } = match
  if (awaitsHint) return 'Looking for a good move…'
  if (hint) return `The bot would play ${notationOf(rules).cell(hint.cell)}${HINTED[hint.outcome]}.`
  const wantsSeat = !plays && visitor.seat.side && visitor.seat.side !== 'watch'
  if (wantsSeat) return 'This link gives you no seat, so you are watching.'
  const offer = describeOffer(match)
  if (offer) return offer
  if (match.awaitsFriend && hasNewLinks) {
    return 'This rematch has a new link, which you must send.'
  }
  const last = moves.at(-1)
  return last ? describeMove(rules, last) : beforeFirstMove(match)
}

/**
 * @param {GameState} state
 * @returns {Message}
 */
function inPlay (state) {
  const { match, rules, viewport, position } = state
  const { offerToAnswer } = match
  const [title, detail] = [titleOf(match), detailInPlay(state)]
  if (state.asksToResign) {
    return { title: 'Resign this game?', detail: `${sideName(rules, 3 - match.player)} would win.` }
  }
  if (offerToAnswer) {
    const answer = (/** @type {boolean} */ accept) => () =>
      state.act(() => match.answer(offerToAnswer, accept))
    const buttons = [
      button('Accept', answer(true), { key: 'accept', class: 'primary' }),
      button('Decline', answer(false), { key: 'decline' })
    ]
    // The offer is the title, since a notice may take the detail's place.
    return { title: describeOffer(match), detail: title, buttons }
  }
  const last = position.marks.at(-1)
  if (last && !viewport.shows(last) && detail === describeMove(rules, last)) {
    const buttons = [button('Show it', () => goTo(state, last), { key: 'show' })]
    return { title, detail: `${detail} That move is out of view.`, buttons }
  }
  const invite = button('Invite', showInvitation, { key: 'invite', class: 'primary' })
  return { title, detail, buttons: [match.awaitsFriend && invite] }
}

/** @param {GameState} state */
function describeRematch ({ match, rematch }) {
  if (!rematch) {
    return match.betweenFriends && !mayStartRematch(match)
      ? 'A rematch would show here, or come as a new link.'
      : ''
  }
  const lacksSeat = match.betweenFriends && !rematch.hasSeat
  return `A rematch has started.${lacksSeat ? ' Ask your friend for its link.' : ''}`
}

/**
 * @param {GameState} state
 * @returns {Message}
 */
function ended (state) {
  const { status } = state.match
  const note = status.note && `“${status.note}”`
  const sentences = [describeEnding(state.rules, status), note, describeRematch(state)]
  const detail = state.awaitsReview ? 'Reviewing the game…' : sentences.filter(Boolean).join(' ')
  return { title: titleOf(state.match), detail }
}

/**
 * The button that ends looking back. It says what the game has come to meanwhile.
 * @param {GameState} state
 */
function wayBack (state) {
  const { match } = state
  const back = (/** @type {string} */ text, look = 'primary') =>
    button(text, () => state.seek(Infinity), { key: 'back', class: look })
  if (match.over) return !state.hasShownResult && back('See the result')
  if (match.offerToAnswer) return back('See the offer')
  return match.ownSide && match.mayMove ? back('Back to your turn') : back('Back to the game', '')
}

/**
 * @param {GameState} state
 * @returns {Message}
 */
function earlier (state) {
  const { match, rules, reviewedMove } = state
  const { step } = state.position
  const move = step > 0 ? `: ${describeMove(rules, match.moves[step - 1])}` : '.'
  return {
    title: reviewedMove ? describeProspect(rules, reviewedMove) : 'Looking back',
    detail: state.awaitsReview
      ? 'Reviewing the game…'
      : `Move ${step} of ${match.moves.length}${move}`,
    buttons: [wayBack(state)]
  }
}

/**
 * @param {GameState} state
 * @returns {Message}
 */
function message (state) {
  const { rules, reviewedMove } = state
  if (reviewedMove?.better) return describeMistake(rules, reviewedMove, reviewedMove.better)
  if (state.looksBack) return earlier(state)
  return state.match.over ? ended(state) : inPlay(state)
}

/**
 * Why the user's last press did nothing. Empty once that no longer holds.
 * @param {GameState} state
 */
function notice ({ match, rules, looksBack, asksToResign, transient }) {
  const { failure, refused, tapped, awaitsHint, hint } = transient
  if (failure) return failure
  if (looksBack || match.over) return ''
  if (tapped && match.mayMove) return `Tap again to play ${notationOf(rules).cell(tapped)}.`
  if (refused) return match.whyNot(refused)
  const hasMovedOn = asksToResign || awaitsHint || hint || match.status.offer
  return hasMovedOn ? '' : match.latestAction?.refusal
}

/** @param {GameState} state */
export function headline (state) {
  const { title, detail, buttons = [] } = message(state)
  const warning = notice(state)
  const line = element('p', { class: Boolean(warning) && 'notice' }, warning || detail)
  return element(
    'div',
    { class: 'headline', role: 'status' },
    element('div', { class: 'words' }, element('h1', {}, title), line),
    ...buttons
  )
}
