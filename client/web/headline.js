// Where the game stands, or the position that is shown in its place. It is always in sight, so all
// that the screen has to tell or ask goes here.

import { serverNow } from './api.js'
import { button, element } from './dom.js'
import { ACTION_NAMES } from './outbox.js'
import { goTo } from './overview.js'
import { hasNewLinks } from './rematch.js'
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
export function titleOf ({ game, status, side, againstBot, over, pending, mayMove }) {
  if (over && side && status.winner) return status.winner === side ? 'You won' : 'You lost'
  if (pending) return `Sending your ${ACTION_NAMES[pending.rpc]}…`
  if (botOf(game, status.nextPlayer)) {
    return `${againstBot ? 'The' : `${sideName(game.rules, status.nextPlayer)}'s`} bot is thinking…`
  }
  if (over || !side) return describeState(game.rules, status)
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
function describeOffer ({ game: { rules }, status: { offer }, declined, side }) {
  const name = (/** @type {number} */ player) => (player === side ? 'You' : sideName(rules, player))
  if (declined) return `${name(3 - declined.player)} declined ${OFFERED[declined.kind]}.`
  if (!offer) return ''
  const made = offer.kind === 'OFFER_KIND_DRAW' ? 'offered' : 'asked for'
  return `${name(offer.player)} ${made} ${OFFERED[offer.kind]}.`
}

/** @param {GameState} state */
function detailInPlay ({ match, rules, awaited, transient: { hint } }) {
  const { visitor, plays, moves } = match
  if (awaited.has('hint')) return 'Looking for a good move…'
  if (hint) return `The bot would play ${notationOf(rules).cell(hint.cell)}${HINTED[hint.outcome]}.`
  const last = moves.at(-1)
  const news = describeOffer(match) || (last ? describeMove(rules, last) : beforeFirstMove(match))
  const wantsSeat = !plays && visitor.seat.side && visitor.seat.side !== 'watch'
  return wantsSeat ? `${news} This link gives you no seat, so you are watching.` : news
}

/**
 * @param {GameState} state
 * @returns {Message}
 */
function inPlay (state) {
  const { match, viewport, position } = state
  const [title, detail] = [titleOf(match), detailInPlay(state)]
  const offer = match.pending ? undefined : match.offerToAnswer
  if (state.asksToResign) {
    const winner = sideName(state.rules, 3 - match.player)
    return { title: 'Resign this game?', detail: `${winner} would win.` }
  }
  if (offer) {
    const buttons = [
      button('Accept', () => match.answer(offer, true), { key: 'accept', class: 'primary' }),
      button('Decline', () => match.answer(offer, false), { key: 'decline' })
    ]
    return { title, detail, buttons }
  }
  const last = position.marks.at(-1)
  if (last && !viewport.shows(last)) {
    const buttons = [button('Show it', () => goTo(state, last), { key: 'show' })]
    return { title, detail: `${detail} That move is out of view.`, buttons }
  }
  if (!match.awaitsFriend) return { title, detail }
  return {
    title,
    detail: hasNewLinks(match) ? 'This rematch has a new link, which you must send.' : detail,
    buttons: [button('Invite', showInvitation, { key: 'invite', class: 'primary' })]
  }
}

/**
 * @param {GameState} state
 * @returns {Message}
 */
function ended ({ match, rules, awaited, rematch }) {
  const { status, betweenFriends } = match
  const lacksSeat = betweenFriends && !rematch?.hasSeat
  const sentences = [
    describeEnding(rules, status),
    status.note && `“${status.note}”`,
    rematch && `A rematch has started.${lacksSeat ? ' Ask your friend for its link.' : ''}`
  ]
  const detail = awaited.has('review') ? 'Reviewing the game…' : sentences.filter(Boolean).join(' ')
  return { title: titleOf(match), detail }
}

/**
 * @param {GameState} state
 * @returns {Message}
 */
function earlier (state) {
  const {
    match,
    rules,
    reviewedMove,
    position: { step }
  } = state
  const move = step > 0 ? `: ${describeMove(rules, match.moves[step - 1])}` : '.'
  // It is the one sign here that the game waits for this visitor.
  const isAwaited = (match.side && match.mayMove) || match.offerToAnswer
  const back = button('Back to the game', () => state.seek(Infinity), {
    key: 'back',
    class: Boolean(isAwaited) && 'primary'
  })
  return {
    title: reviewedMove ? describeProspect(rules, reviewedMove) : 'Looking back',
    detail: `Move ${step} of ${match.moves.length}${move}`,
    buttons: [!match.over && back]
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
function notice ({ match, rules, looksBack, transient: { failure, refused, tapped, hint } }) {
  if (failure) return failure
  if (looksBack) return ''
  if (tapped && match.mayMove) return `Tap again to play ${notationOf(rules).cell(tapped)}.`
  if (refused) return match.over ? '' : match.whyNot(refused)
  return hint || match.status.offer ? '' : (match.latestAction?.refusal ?? '')
}

/** @param {GameState} state */
export function headline (state) {
  const { title, detail, buttons = [] } = message(state)
  const warning = notice(state)
  // The buttons that answer an offer must never stand without it.
  const showsDetail = !warning || Boolean(state.match.offerToAnswer)
  return element(
    'div',
    { class: 'headline' },
    element(
      'div',
      { role: 'status' },
      element('h1', {}, title),
      showsDetail && element('p', {}, detail),
      warning && element('p', { class: 'notice' }, warning)
    ),
    ...buttons
  )
}
