// Shows the screen that the address names. Leaving a screen aborts all that it was doing.

import { showTrouble } from './api.js'
import { element, find } from './dom.js'
import { showGame } from './game-screen.js'
import { showGames } from './games-screen.js'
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
  for (const anchor of find(document, 'nav', HTMLElement).querySelectorAll('a')) {
    anchor.ariaCurrent = anchor.hash === `#/${screen}` ? 'page' : null
  }
  try {
    if (screen === 'game') await showGame(main, gameId, parameters, signal)
    else if (screen === 'games') await showGames(main, parameters, signal)
    else showStart(main, signal)
  } catch (error) {
    if (signal.aborted) return
    leaving.abort()
    document.title = 'tictactoe'
    main.replaceChildren(
      element(
        'div',
        { class: 'card dead-end', role: 'alert' },
        element('h1', {}, explain(error)),
        element('a', { class: 'button primary', href: '#/' }, 'Start a game')
      )
    )
  }
}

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
