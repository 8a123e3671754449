// The links that a visitor can give out. None holds a key.

import { element, find } from './dom.js'
import { storedKey } from './keys.js'
import { gameLink } from './links.js'
import { hasNewLinks } from './rematch.js'

const LOCAL_HOSTS = ['localhost', '127.0.0.1', '[::1]']

/**
 * @param {string} title
 * @param {string} fragment
 */
function copyable (title, fragment) {
  const onfocus = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select()
  const input = element('input', {
    readonly: true,
    value: new URL(fragment, location.href).href,
    onfocus
  })
  const onsubmit = (/** @type {Event & { target: HTMLFormElement }} */ event) => {
    event.preventDefault()
    find(event.target, 'input', HTMLInputElement).select()
    // Unlike navigator.clipboard, this works on a page that is served without TLS.
    if (document.execCommand('copy')) {
      find(event.target, '.copied', HTMLElement).animate({ opacity: [1, 1, 0] }, 2500)
    }
  }
  return element(
    'form',
    { class: 'copyable', onsubmit },
    element('label', {}, title, input),
    element('button', {}, 'Copy'),
    element('small', { class: 'copied', 'aria-hidden': 'true' }, 'Copied')
  )
}

export function showInvitation () {
  const card = find(document, '.links', HTMLDetailsElement)
  card.open = true
  find(card, 'input', HTMLInputElement).focus()
}

/** @param {import('./match.js').Match} match */
export function linksCard (match) {
  const {
    game: { gameId },
    visitor: { seat, holds, isAdmin },
    side,
    plays
  } = match
  const { token, friendToken } = seat
  // A token that holds no side is the spectators' own.
  const watchToken = holds.length === 0 && !isAdmin ? token : seat.watchToken
  const isOpenServer = isAdmin && !storedKey()
  const links = [
    plays &&
      friendToken &&
      copyable(
        'Send this link to your friend',
        gameLink(gameId, { side: String(3 - side), token: friendToken })
      ),
    (isOpenServer || watchToken) &&
      copyable('Link for spectators', gameLink(gameId, { side: 'watch', token: watchToken })),
    plays &&
      token &&
      copyable('Your own seat, for another browser. Keep it secret', gameLink(gameId, seat))
  ]
  if (!links.some(Boolean)) return false
  const areNew = match.awaitsFriend && hasNewLinks(match)
  return element(
    'details',
    { class: match.awaitsFriend ? 'card links inviting' : 'card links', open: match.awaitsFriend },
    element('summary', {}, friendToken ? 'Invitation and links' : 'Links'),
    areNew &&
      element(
        'p',
        {},
        "This browser lacks the last game's links, so send these new ones to your friend and any spectators."
      ),
    ...links,
    LOCAL_HOSTS.includes(location.hostname) &&
      element('small', {}, 'These addresses work only on this computer.')
  )
}
