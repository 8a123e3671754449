import { button, element } from './dom.js'
import { gameLink } from './links.js'
import { ownGame } from './new-game.js'

/**
 * @param {string} title
 * @param {string} fragment
 */
function copyable (title, fragment) {
  const input = element('input', { readonly: true, value: new URL(fragment, location.href).href })
  const copy = button('Copy', () => {
    input.select()
    // Unlike navigator.clipboard, this works on a page that is served without TLS.
    if (document.execCommand('copy')) copy.textContent = 'Copied'
  })
  input.addEventListener('focus', () => input.select())
  return element('div', { class: 'copyable' }, element('label', {}, title, input), copy)
}

/** @param {string} fragment */
function invitation (fragment) {
  const local = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname)
  return element(
    'div',
    { class: 'card invitation' },
    copyable('Send this link to your friend', fragment),
    local ? element('small', {}, 'This address works only on this computer.') : ''
  )
}

/**
 * The links that this seat can give out. None holds a key.
 * @param {import('./match.js').Match} match
 * @returns {{ invitation?: HTMLElement, forSpectators?: HTMLElement }}
 */
export function shareLinks ({ game: { gameId }, seat, side, caller, betweenFriends }) {
  const own = ownGame(gameId)
  const tokens = seat.token ? undefined : own?.tokens
  const watchToken = seat.side === 'watch' && seat.token ? seat.token : tokens?.watchToken
  const open = !caller.secret
  const invites = betweenFriends && own?.seat.side === seat.side && (open || tokens)
  return {
    invitation: invites
      ? invitation(
        gameLink(gameId, { side: String(3 - side), token: tokens?.seatTokens[2 - side] })
      )
      : undefined,
    forSpectators:
      open || watchToken
        ? copyable('Link for spectators', gameLink(gameId, { side: 'watch', token: watchToken }))
        : undefined
  }
}
