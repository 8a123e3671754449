// Keeps the list of games and the standings up to date. They are read again and again, since the
// feed tells of no moves and no deletions, and a player's key may not follow all of it.

import { isRefusal, keepTrying, pauseUntilSeen } from './connection.js'
import { changed, find, fromTemplate, keepDrawn, render } from './dom.js'
import { listingView, standingsView } from './games-view.js'
import { withKey } from './keys.js'
import { link } from './links.js'
import { heldStill, inSameOrder, readListing, readStandings } from './listing.js'
import { explain } from './words.js'

/**
 * @typedef {import('./api.js').Caller} Caller
 * @typedef {import('./games-view.js').GamesState} GamesState
 */

const PAGE_SIZE = 25
// The rows of a list that holds still are looked for among this many games.
const HELD_PAGE_SIZE = 100
const REFRESH_MS = 1500
// A reading that is slow is followed by a rest this many times as long, to spare the server.
const REST_FACTOR = 10
const LONGEST_REST_MS = 30_000

/** @type {Map<string, { state: GamesState, scrolled: number[] }>} For Back, by the address. */
const placesLeft = new Map()

/**
 * Reads a part of the state again and again. It ends when the server refuses, which the part then
 * says, unless a key would help.
 * @template {keyof GamesState} Part
 * @param {GamesState} state
 * @param {Part} part
 * @param {() => Promise<GamesState[Part]>} read
 * @param {AbortSignal} signal
 */
async function keepReading (state, part, read, signal) {
  const readOnce = async () => {
    const start = performance.now()
    state[part] = await read()
    return performance.now() - start
  }
  try {
    while (true) {
      const tookMs = await keepTrying(readOnce, signal)
      changed()
      await pauseUntilSeen(REFRESH_MS + Math.min(REST_FACTOR * tookMs, LONGEST_REST_MS), signal)
    }
  } catch (error) {
    if (signal.aborted || isRefusal(error, 'BAD_CREDENTIALS')) throw error
    state[part] = explainRefusal(error)
    changed()
  }
}

/** @param {unknown} error */
function explainRefusal (error) {
  // A player's key may see all standings, but only its own games.
  if (isRefusal(error, 'NOT_ALLOWED')) {
    return 'Your key shows only its own games. Type its name under Player.'
  }
  // A name or a label that is too long for any game to have.
  return isRefusal(error, 'INVALID_REQUEST') ? 'No games match these filters.' : explain(error)
}

/**
 * Filters are kept in the address.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} parameters
 */
function listenToFilters (form, parameters) {
  const fields = [...form.querySelectorAll('input'), find(form, 'select', HTMLSelectElement)]
  const apply = () => {
    const values = fields.map(field => [field.name, field.value.trim()])
    location.hash = link('games', Object.fromEntries(values))
  }
  for (const field of fields) {
    field.value = parameters[field.name] ?? ''
    // A field that has been emptied, as by Escape, must not stay in force.
    field.addEventListener('input', () => {
      if (field instanceof HTMLSelectElement || (!field.value && parameters[field.name])) apply()
    })
  }
  form.addEventListener('submit', event => {
    event.preventDefault()
    apply()
  })
}

/**
 * @param {HTMLElement} main
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} signal
 * @param {() => void} showAgain Starts this screen anew.
 */
export async function showGames (main, parameters, signal, showAgain) {
  main.replaceChildren(fromTemplate('games'))
  document.title = 'Games · tictactoe'
  listenToFilters(find(main, 'form', HTMLFormElement), parameters)
  const listing = find(main, '.listing', HTMLElement)
  const standings = find(main, '.standings', HTMLElement)

  // Only Back and Forward lead to an entry of the history that has been marked.
  const address = location.hash
  const place = history.state ? placesLeft.get(address) : undefined
  history.replaceState('visited', '')
  const state = place?.state ?? {}
  const showNewGames = () => {
    history.replaceState(null, '')
    showAgain()
  }
  keepDrawn(() => {
    render(listing, listingView(state, parameters, showNewGames))
    render(standings, standingsView(state, parameters))
  }, signal)

  const scrollers = () => [document.documentElement, ...standings.querySelectorAll('.scrolls')]
  scrollers().forEach((scroller, index) => scroller.scrollTo(0, place?.scrolled[index] ?? 0))
  signal.addEventListener('abort', () =>
    placesLeft.set(address, { state, scrolled: scrollers().map(scroller => scroller.scrollTop) })
  )

  /** @param {Caller} caller */
  async function refreshListing (caller) {
    // New rows would push the others from under the user.
    const held = () => {
      const inUse = scrollY > 0 || listing.querySelector('ul:hover, ul:focus-within')
      const shown = state.listing
      return inUse && typeof shown === 'object' && shown.games.length > 0 ? shown : undefined
    }
    const wasHeld = held()
    const fresh = await readListing(parameters, wasHeld ? HELD_PAGE_SIZE : PAGE_SIZE, caller)
    const shown = wasHeld ?? held()
    return shown ? heldStill(shown, fresh) : fresh
  }

  /** @param {Caller} caller */
  async function refreshStandings (caller) {
    const fresh = await readStandings(parameters, caller)
    const inUse = standings.querySelector('a:hover, a:focus')
    return inUse && Array.isArray(state.standings) ? inSameOrder(state.standings, fresh) : fresh
  }

  await withKey(async caller => {
    // Both parts fail without a good key, so neither is left running when one is asked for.
    const results = await Promise.allSettled([
      keepReading(state, 'listing', () => refreshListing(caller), signal),
      keepReading(state, 'standings', () => refreshStandings(caller), signal)
    ])
    for (const result of results) if (result.status === 'rejected') throw result.reason
  }, signal)
}
