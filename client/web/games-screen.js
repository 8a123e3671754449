import { call, isRefusal, pause } from './api.js'
import { markIcon } from './board.js'
import { element, find, fromTemplate, tags } from './dom.js'
import { follow } from './follow.js'
import { withKey } from './keys.js'
import { gameLink, link } from './links.js'
import { ownGame } from './new-game.js'
import { gameName, isOver, sideName } from './rules.js'
import { counted, describeState, explain } from './words.js'

/**
 * @typedef {import('./api.js').Caller} Caller
 * @typedef {{ player?: string, labels: Record<string, string> }} Filter
 */

const PAGE_SIZE = 25
const SHORTEST_PAUSE_MS = 500
// The feed tells of no moves and no deletions, so the list is read this often in any case.
const REFRESH_MS = 5000

/** @param {Game} game */
function gameRow ({ gameId, rules, status, players, labels, createTime }) {
  const side = (/** @type {number} */ player) => [
    markIcon(rules, player),
    element('bdi', {}, players[player - 1] ?? sideName(rules, player))
  ]
  const started = new Date(createTime).toLocaleString(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric'
  })

  return element(
    'li',
    {},
    element(
      'a',
      { href: gameLink(gameId, ownGame(gameId)?.seat ?? {}) },
      element('b', { class: 'pairing' }, ...side(1), element('small', {}, ' v '), ...side(2)),
      ' ',
      element(
        'span',
        { class: isOver(status) ? 'state' : 'state live' },
        describeState(rules, status)
      ),
      ' ',
      element(
        'small',
        { class: 'facts' },
        `${gameName(rules)} · ${counted(status.moveCount - 2 * status.takenBack, 'move')} · ${started}`,
        ...tags(labels)
      )
    )
  )
}

/**
 * Leaves alone the rows that stay the same, and keeps the focus on the link that has it.
 * @param {Element} parent
 * @param {Element[]} rows
 */
function replaceRows (parent, rows) {
  const focused = parent.querySelector('a:focus')?.getAttribute('href')
  const old = [...parent.children]
  if (old.length === rows.length && rows.every((row, index) => row.isEqualNode(old[index]))) return
  parent.replaceChildren(...rows)
  for (const anchor of parent.querySelectorAll('a')) {
    if (anchor.getAttribute('href') === focused) anchor.focus({ preventScroll: true })
  }
}

/**
 * A match keeps its counts of illegal tries as games that nobody plays.
 * @param {{ labels: Record<string, string> }} game
 */
const wasPlayed = ({ labels }) => !('match-tries' in labels)

/**
 * @param {HTMLElement} section
 * @param {Record<string, string>} parameters
 * @param {Filter} filter
 * @param {Caller} caller
 */
async function drawListing (section, parameters, filter, caller) {
  const request = {
    ...filter,
    state: parameters.state ? `GAME_STATE_${parameters.state}` : undefined,
    pageSize: PAGE_SIZE
  }
  let page = await call('ListGames', { ...request, pageToken: parameters.page }, caller)
  while (!page.games.some(wasPlayed) && page.nextPageToken) {
    page = await call('ListGames', { ...request, pageToken: page.nextPageToken }, caller)
  }
  const games = page.games.filter(wasPlayed)
  replaceRows(find(section, 'ul', HTMLElement), games.map(gameRow))
  find(section, '.empty', HTMLElement).textContent = games.length ? '' : 'No games here yet.'
  const older = find(section, 'a.button', HTMLAnchorElement)
  older.hidden = !page.nextPageToken
  older.href = link('games', { ...parameters, page: page.nextPageToken })
}

/**
 * @param {HTMLElement} section
 * @param {Record<string, string>} parameters
 * @param {Filter} filter
 * @param {Caller} caller
 */
async function drawStandings (section, { label }, filter, caller) {
  const { standings } = await call('GetStandings', filter, caller)
  replaceRows(
    find(section, 'tbody', HTMLElement),
    standings.map(({ player, wins, draws, losses }) =>
      element(
        'tr',
        {},
        element(
          'th',
          { scope: 'row' },
          element('a', { href: link('games', { player, label }) }, player)
        ),
        ...[wins + draws / 2, wins, draws, losses].map(figure => element('td', {}, String(figure)))
      )
    )
  )
  find(section, 'table', HTMLElement).hidden = !standings.length
  find(section, '.empty', HTMLElement).textContent = standings.length
    ? ''
    : 'Games count here once they are over, if their players have names.'
}

/**
 * Draws now, and again after each call of `refresh`, but rests for longer than a drawing took.
 * @param {() => Promise<void>} draw
 * @param {AbortSignal} signal
 */
function redrawing (draw, signal) {
  let refresh = () => {}
  const loop = async () => {
    while (true) {
      const wanted = new Promise(resolve => {
        refresh = () => resolve(undefined)
      })
      const start = performance.now()
      await draw()
      await Promise.all([
        wanted,
        pause(SHORTEST_PAUSE_MS + 5 * (performance.now() - start), signal)
      ])
    }
  }
  return { running: loop(), refresh: () => refresh() }
}

/**
 * Ends only by failing.
 * @param {HTMLElement} main
 * @param {Record<string, string>} parameters
 * @param {Caller} caller
 */
async function keepUpToDate (main, parameters, caller) {
  const [, key, value] = /^([^=]*)=?(.*)$/s.exec(parameters.label ?? '') ?? []
  const filter = { player: parameters.player, labels: key ? { [key]: value } : {} }
  const listing = redrawing(
    () => drawListing(find(main, '.listing', HTMLElement), parameters, filter, caller),
    caller.signal
  )
  const standings = redrawing(
    () => drawStandings(find(main, '.standings', HTMLElement), parameters, filter, caller),
    caller.signal
  )
  const timer = setInterval(() => document.hidden || listing.refresh(), REFRESH_MS)
  caller.signal.addEventListener('abort', () => clearInterval(timer))

  let cursor = ''
  const feed = follow(
    'WatchGames',
    () => ({ ...filter, cursor, fromNow: true }),
    news => {
      // What happened between the first drawing and the start of the feed is in neither.
      if (!cursor || news.games.length) listing.refresh()
      if (!cursor || news.games.some(game => game.players.length && isOver(game.status))) {
        standings.refresh()
      }
      cursor = news.cursor
      return news.games.length ? 'news' : 'nothing'
    },
    caller
  )
  // A player's key may see all standings, but only its own games.
  const explainLimit = (/** @type {unknown} */ error) => {
    if (!isRefusal(error, 'NOT_ALLOWED')) throw error
    find(main, '.listing .empty', HTMLElement).textContent =
      'Your key shows only its own games. Type its name under Player.'
  }
  await Promise.all([
    listing.running.catch(explainLimit),
    standings.running,
    feed.catch(explainLimit)
  ])
}

/**
 * @param {HTMLElement} main
 * @param {Record<string, string>} parameters
 * @param {AbortSignal} signal
 */
export async function showGames (main, parameters, signal) {
  main.replaceChildren(fromTemplate('games'))
  document.title = 'Games · tictactoe'
  const form = find(main, 'form', HTMLFormElement)
  const fields = [...form.querySelectorAll('input'), find(form, 'select', HTMLSelectElement)]
  for (const field of fields) field.value = parameters[field.name] ?? ''
  find(form, 'select', HTMLSelectElement).addEventListener('change', () => form.requestSubmit())
  form.addEventListener('submit', event => {
    event.preventDefault()
    location.hash = link(
      'games',
      Object.fromEntries(fields.map(field => [field.name, field.value.trim()]))
    )
  })
  try {
    await withKey(caller => {
      // One part's failure stops the others.
      const failed = new AbortController()
      return keepUpToDate(main, parameters, {
        ...caller,
        signal: AbortSignal.any([signal, failed.signal])
      }).finally(() => failed.abort())
    }, signal)
  } catch (error) {
    if (isRefusal(error, 'BAD_CREDENTIALS')) throw error
    // The filters stay, since one of them may be the cause.
    if (!signal.aborted) {
      for (const text of main.querySelectorAll('.empty')) text.textContent = explain(error)
    }
  }
}
