// Shows the screen that the address names. Leaving a screen aborts all that it was doing.

import { isRefusal, keepCheckingServer, trouble } from './connection.js'
import { button, element, find, keepDrawn, render } from './dom.js'
import { showGame } from './game-screen.js'
import { showGames } from './games-screen.js'
import { offerToForgetKey } from './keys.js'
import { currentLink } from './links.js'
import {
  ACTION_NAMES,
  dismissLateRefusal,
  lateRefusal,
  resumeSending,
  unanswered
} from './outbox.js'
import { guardAgainstDoublePresses } from './shield.js'
import { showStart } from './start-screen.js'
import { explain } from './words.js'

const main = find(document, 'main', HTMLElement)
const nav = find(document, 'nav', HTMLElement)
let leaving = new AbortController()

function drawTrouble () {
  const waiting = unanswered().at(-1)
  const outlook = waiting
    ? `Keep this tab open, and your ${ACTION_NAMES[waiting.rpc]} will be sent.`
    : 'The page keeps trying.'
  render(find(document, '#trouble', HTMLElement), [
    trouble() ? `${trouble()} ${outlook}` : lateRefusal
  ])
}

/**
 * @param {unknown} error
 * @param {import('./dom.js').Child} [wayOn]
 */
function showDeadEnd (error, wayOn) {
  document.title = 'tictactoe'
  const title = element('h1', {}, explain(error))
  main.replaceChildren()
  render(main, [element('div', { class: 'card dead-end', role: 'alert' }, title, wayOn)])
}

async function showScreen () {
  leaving.abort()
  const { signal } = (leaving = new AbortController())
  const { screen, gameId, parameters } = currentLink()
  for (const anchor of nav.querySelectorAll('a')) {
    anchor.ariaCurrent = anchor.hash === `#/${screen}` ? 'page' : null
  }
  main.replaceChildren()
  scrollTo(0, 0)
  try {
    if (screen === 'game') await showGame(main, gameId, parameters, signal)
    else if (screen === 'games') await showGames(main, parameters, signal, changeScreen)
    else showStart(main, signal)
  } catch (error) {
    if (signal.aborted) return
    leaving.abort()
    const wayOn = isRefusal(error, 'BAD_CREDENTIALS')
      ? button('Enter a key', showScreen, { class: 'primary' })
      : element('a', { class: 'button primary', href: '#/' }, 'Start a game')
    showDeadEnd(error, wayOn)
  }
}

function changeScreen () {
  // A form that is drawn again keeps the focus. Otherwise it starts from the top of the new screen.
  const field = document.activeElement?.getAttribute('name')
  showScreen()
  const again = field && main.querySelector(`[name=${field}]`)
  const target = again instanceof HTMLElement ? again : main
  target.focus({ preventScroll: true })
}

try {
  // These throw if the browser forbids storage, which every screen needs.
  offerToForgetKey()
  resumeSending()

  history.scrollRestoration = 'manual' // The browser would scroll before the screen is drawn.
  guardAgainstDoublePresses()
  keepDrawn(drawTrouble)
  addEventListener('click', dismissLateRefusal)
  keepCheckingServer()
  addEventListener('hashchange', changeScreen)
  showScreen()
} catch (error) {
  nav.hidden = true
  showDeadEnd(error)
}
