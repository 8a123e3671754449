// The links that a visitor can give out. None holds a key.

import { element, find } from './dom.js'
import { gameLink } from './links.js'

/** @typedef {import('./game-state.js').GameState} GameState */

const LOCAL_HOSTS = ['localhost', '127.0.0.1', '[::1]']
const NEW_LINKS =
  "The last game's links don't open this one. Send these to your friend and any spectators."
const NO_INVITATION = 'An invitation can be shown only by the browser that started the game.'

/**
 * @param {GameState} state
 * @param {string} title
 * @param {import('./links.js').Seat} seat
 */
function copyable (state, title, seat) {
  const value = new URL(gameLink(state.match.game.gameId, seat), location.href).href
  const onfocus = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select()
  const onsubmit = (/** @type {Event & { target: HTMLFormElement }} */ event) => {
    event.preventDefault()
    find(event.target, 'input', HTMLInputElement).select()
    // Unlike navigator.clipboard, this works on a page that is served without TLS.
    if (document.execCommand('copy')) state.noteCopied(value)
  }
  return element(
    'form',
    { class: 'copyable', onsubmit },
    element('label', {}, title, element('input', { readonly: true, value, onfocus })),
    element(
      'button',
      { 'aria-live': 'polite' },
      state.transient.copied === value ? 'Copied' : 'Copy'
    )
  )
}

export function showInvitation () {
  const card = find(document, '.links', HTMLDetailsElement)
  card.open = true
  find(card, 'input', HTMLInputElement).focus()
}

/** @param {GameState} state */
function links (state) {
  const { visitor, ownSide, plays, betweenFriends } = state.match
  const { token, friendToken } = visitor.seat
  // With keys, a token that holds no side is the spectators' own.
  const isWatchToken = visitor.sidesHeld.length === 0 && !visitor.serverIsOpen
  const watchToken = isWatchToken ? token : visitor.seat.watchToken
  const invitation = { side: String(3 - ownSide), token: friendToken }
  return [
    plays && friendToken && copyable(state, 'Send this link to your friend', invitation),
    betweenFriends &&
      !token &&
      visitor.isAdmin &&
      !visitor.serverIsOpen &&
      element('p', {}, NO_INVITATION),
    (visitor.serverIsOpen || watchToken) &&
      copyable(state, 'Link for spectators', { side: 'watch', token: watchToken }),
    plays &&
      token &&
      copyable(state, 'Your own seat, for another browser. Keep it secret', visitor.seat)
  ]
}

/** @param {GameState} state */
export function linksCard (state) {
  const { awaitsFriend, visitor } = state.match
  const content = links(state)
  if (!content.some(Boolean)) return undefined
  const isLocal = LOCAL_HOSTS.includes(location.hostname)
  return element(
    'details',
    { class: awaitsFriend ? 'card links inviting' : 'card links', open: awaitsFriend },
    element('summary', {}, visitor.seat.friendToken ? 'Invitation and links' : 'Links'),
    awaitsFriend && state.hasNewLinks && element('p', {}, NEW_LINKS),
    ...content,
    isLocal && element('small', {}, "This page's address works only on this computer.")
  )
}
