// The list of games and the standings, derived from their state.

import { markIcon } from './board.js'
import { button, element } from './dom.js'
import { tags } from './labels.js'
import { gameLink, link } from './links.js'
import { MOST_STANDINGS, pageTokens } from './listing.js'
import { botOf, gameName, isOver, sideName } from './rules.js'
import { botName, counted, describeState } from './words.js'

/**
 * @typedef {import('./listing.js').Listing} Listing
 * @typedef {import('./listing.js').Parameters} Parameters
 *
 * @typedef {object} GamesState A part is absent until it has been read, and a string if that failed.
 * @property {Listing | string} [listing]
 * @property {Standing[] | string} [standings]
 */

/** @param {string} text */
const empty = text => element('p', { class: 'empty' }, text)

/** @param {Listing['games'][number]} game */
function gameRow (game) {
  const { gameId, rules, status, players, labels, createTime, gone } = game
  const side = (/** @type {number} */ player) => {
    const bot = botOf(game, player)
    const name = players[player - 1] ?? (bot ? botName(bot) : sideName(rules, player))
    return element('span', {}, markIcon(rules, player), element('bdi', {}, name))
  }
  const started = new Date(createTime).toLocaleString(undefined, {
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: 'numeric'
  })
  const moves = counted(status.moveCount - 2 * status.takenBack, 'move')
  const state = gone ? 'No longer listed' : describeState(rules, status)
  return element(
    'li',
    { key: gameId },
    element(
      'a',
      { href: gameLink(gameId, {}) },
      element('b', { class: 'pairing' }, side(1), element('small', {}, ' v '), side(2)),
      ' ',
      element('span', { class: gone || isOver(status) ? 'state' : 'state live' }, state),
      ' ',
      element(
        'small',
        { class: 'facts' },
        `${gameName(rules)} · ${moves} · ${started}`,
        ...tags(labels)
      )
    )
  )
}

/**
 * @param {Parameters} parameters
 * @param {string} nextPageToken
 */
function pageLinks (parameters, nextPageToken) {
  const tokens = pageTokens(parameters)
  const to = (/** @type {string} */ text, /** @type {string[]} */ pages) => {
    const href = link('games', { ...parameters, pages: pages.join(' ') })
    return element('a', { class: 'button', href }, text)
  }
  return element(
    'div',
    { class: 'buttons' },
    tokens.length > 1 && to('Newest', []),
    tokens.length > 0 && to('Newer games', tokens.slice(0, -1)),
    nextPageToken && to('Older games', [...tokens, nextPageToken])
  )
}

/**
 * @param {GamesState} state
 * @param {Parameters} parameters
 * @param {() => void} showNewGames
 */
export function listingView ({ listing = 'Loading…' }, parameters, showNewGames) {
  const page = pageTokens(parameters).length + 1
  const title = element('h2', {}, page > 1 ? `Newest first, page ${page}` : 'Newest first')
  if (typeof listing === 'string') {
    return [element('div', { class: 'title' }, title), empty(listing)]
  }
  const { player, label, state } = parameters
  const none = player || label || state ? 'No games match these filters.' : 'No games here yet.'
  return [
    element(
      'div',
      { class: 'title' },
      title,
      listing.hasNewGames && button('Show new games', showNewGames)
    ),
    listing.games.length > 0
      ? element('ul', {}, ...listing.games.map(gameRow))
      : empty(page > 1 ? 'There are no older games.' : none),
    pageLinks(parameters, listing.nextPageToken)
  ]
}

/**
 * @param {Standing} standing
 * @param {string | undefined} label
 */
function standingRow ({ player, wins, draws, losses }, label) {
  const name = element('a', { href: link('games', { player, label }) }, player)
  return element(
    'tr',
    { key: player },
    element('th', { scope: 'row' }, name),
    ...[wins + draws / 2, wins, draws, losses].map(figure => element('td', {}, String(figure)))
  )
}

/**
 * @param {GamesState} state
 * @param {Parameters} parameters
 */
export function standingsView ({ standings = 'Loading…' }, { player, label }) {
  const title = element('h2', {}, 'Standings')
  if (typeof standings === 'string') return [title, empty(standings)]
  if (standings.length === 0) {
    const why = 'Games count here once they are over, if their players have names.'
    return [
      title,
      empty(player || label ? 'No finished game with names matches these filters.' : why)
    ]
  }
  const players = counted(standings.length, 'player')
  const extent =
    standings.length < MOST_STANDINGS
      ? players
      : `The best ${players}. Find any other under Player.`
  const headings = ['Player', 'Points', 'Won', 'Drawn', 'Lost'].map(text => element('th', {}, text))
  const table = element(
    'table',
    {},
    element('thead', {}, element('tr', {}, ...headings)),
    element('tbody', {}, ...standings.map(standing => standingRow(standing, label)))
  )
  return [title, element('small', {}, extent), element('div', { class: 'scrolls' }, table)]
}
