// Shows the screen that the address names. Leaving a screen aborts all that it was doing.

import { isRefusal, showTrouble } from './api.js'
import { button, element, find } from './dom.js'
import { showGame } from './game-screen.js'
import { showGames } from './games-screen.js'
import { offerToForgetKey, storedKey } from './keys.js'
import { currentLink } from './links.js'
import { showStart } from './start-screen.js'
import { explain } from './words.js'

const main = find(document, 'main', HTMLElement)
let leaving = new AbortController()

async function showScreen () {
  leaving.abort()
  const { signal } = (leaving = new AbortController())
  const { screen, gameId, parameters } = currentLink()
  showTrouble('')
  const nav = find(document, 'nav', HTMLElement)
  for (const anchor of nav.querySelectorAll('a')) {
    anchor.ariaCurrent = anchor.hash === `#/${screen}` ? 'page' : null
  }
  try {
    nav.hidden = true // It stays so if the browser forbids storage, which every screen needs.
    offerToForgetKey()
    nav.hidden = Boolean(parameters.token) && !storedKey() // The other screens would ask for a key.
    if (screen === 'game') await showGame(main, gameId, parameters, signal)
    else if (screen === 'games') await showGames(main, parameters, signal)
    else showStart(main, signal)
  } catch (error) {
    if (signal.aborted) return
    leaving.abort()
    document.title = 'tictactoe'
    const wayOn = isRefusal(error, 'BAD_CREDENTIALS')
      ? button('Enter a key', showScreen, { class: 'primary' })
      : element('a', { class: 'button primary', href: '#/', hidden: nav.hidden }, 'Start a game')
    main.replaceChildren(
      element(
        'div',
        { class: 'card dead-end', role: 'alert' },
        element('h1', {}, explain(error)),
        wayOn
      )
    )
  }
}

// A key that is held down must not play twice, or confirm its own question.
addEventListener(
  'keydown',
  event => event.repeat && event.key === 'Enter' && event.preventDefault()
)

addEventListener('hashchange', () => {
  // A form that is drawn again keeps the focus. Otherwise it starts from the top of the new screen.
  const field = document.activeElement?.getAttribute('name')
  showScreen()
  const again = field && main.querySelector(`[name=${field}]`)
  const target = again instanceof HTMLElement ? again : main
  target.focus({ preventScroll: true })
  scrollTo(0, 0)
})
showScreen()
