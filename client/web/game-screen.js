// Opens a game, and keeps its screen drawn.

import { call, checkSameGame } from './api.js'
import { listenToBoard } from './board-input.js'
import { isRefusal, Refusal, refusalFor, refusalOfToken } from './connection.js'
import { changed, element, find, keepDrawn, render } from './dom.js'
import { GameState } from './game-state.js'
import { gameView } from './game-view.js'
import { titleOf } from './headline.js'
import { storedKey, withKey } from './keys.js'
import { gameLink } from './links.js'
import { Match } from './match.js'
import { moveListScroller, stepByKey } from './move-list.js'
import { playerCards } from './players.js'
import { gameName } from './rules.js'
import { rememberSeat, seatFor } from './seats.js'
import { shieldLastPress } from './shield.js'
import { identify } from './visitor.js'

/** @typedef {import('./links.js').Seat} Seat */

const CLOCK_TICK_MS = 100

/**
 * Takes as much of the board as the window has room for. game.css lays it out.
 * @param {HTMLElement} main
 * @param {GameState} state
 */
function fitBoard (main, { viewport }) {
  const stage = find(main, '.stage', HTMLElement)
  const lowest = [stage, find(main, '.actions', HTMLElement)]
  const bottom = scrollY + Math.max(...lowest.map(part => part.getBoundingClientRect().bottom))
  const spare = document.documentElement.clientHeight - bottom
  viewport.fit(stage.clientWidth, stage.clientHeight + spare)
}

/**
 * @param {HTMLElement} main
 * @param {GameState} state
 * @param {AbortSignal} signal
 */
function present (main, state, signal) {
  const { match, viewport, position } = state
  render(main, [gameView(state)])
  const grid = find(main, '[role=grid]', HTMLElement)
  const scrollMoves = moveListScroller(find(main, '.moves ol', HTMLElement), state)
  fitBoard(main, state)
  viewport.reveal(position.marks.at(-1) ?? viewport.cursor)

  keepDrawn(() => {
    const focused = document.activeElement
    const hadStrip = main.querySelector('.strip')
    render(main, [gameView(state)])
    if (!hadStrip) main.querySelector('.strip')?.scrollIntoView({ block: 'nearest' })
    document.title = `${titleOf(match)} · ${gameName(state.rules)}`
    scrollMoves()
    if (!focused?.isConnected) grid.focus({ preventScroll: true })
  }, signal)
  const players = find(main, '.players', HTMLElement)
  const clocks = setInterval(() => render(players, playerCards(match)), CLOCK_TICK_MS)
  signal.addEventListener('abort', () => clearInterval(clocks))

  listenToBoard(grid, state)
  addEventListener('keydown', event => stepByKey(event, state), { signal })
  const onResize = () => {
    fitBoard(main, state)
    changed()
  }
  addEventListener('resize', onResize, { signal })
  // The arrows work from the grid itself, and a second Enter that was meant for Play plays nothing.
  if (match.plays && !match.over) grid.focus({ preventScroll: true })
  shieldLastPress()
}

/**
 * @param {string} gameId
 * @param {Seat} seat
 * @param {import('./api.js').Caller} caller
 */
async function openAs (gameId, seat, caller) {
  const { game } = await call('GetGame', { gameId }, caller)
  return new Match(game, await identify(gameId, seat, caller))
}

/**
 * @param {string} gameId
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
async function open (gameId, seat, signal) {
  if (!seat.token) return withKey(caller => openAs(gameId, seat, caller), signal)
  try {
    return await openAs(gameId, seat, { secret: seat.token, signal })
  } catch (error) {
    // The token may be that of an earlier game, such as the one before a rematch with new links.
    if (!isRefusal(error, 'BAD_CREDENTIALS') || !storedKey()) throw error
    return openAs(gameId, { side: seat.side }, { secret: storedKey(), signal })
  }
}

/**
 * Resolves when the game is over.
 * @param {HTMLElement} main
 * @param {GameState} state
 */
async function watch (main, state) {
  const { match } = state
  const { caller } = match.visitor
  try {
    await match.follow(() => {
      state.keepUp()
      if (!main.querySelector('.game')) present(main, state, caller.signal)
    })
  } catch (error) {
    if (!isRefusal(error, 'CURSOR_AHEAD')) throw error
    await checkSameGame(match.game, caller)
    location.reload() // The server has been restored to an earlier state.
  }
}

/**
 * Resolves once the screen has no more news to expect.
 * @param {HTMLElement} main
 * @param {string} gameId
 * @param {Seat} address
 * @param {AbortSignal} signal
 */
export async function showGame (main, gameId, address, signal) {
  render(main, [element('p', { class: 'empty' }, 'Loading…')])
  const wanted = seatFor(gameId, address)
  try {
    const match = await open(gameId, wanted, signal)
    signal.throwIfAborted()
    if (match.plays) {
      // From here on the address has no token, so sending it to somebody gives no seat away.
      const { seat } = match.visitor
      rememberSeat(gameId, seat)
      history.replaceState(history.state, '', gameLink(gameId, { side: seat.side }))
    }
    const state = new GameState(match)
    await watch(main, state)
    await state.lookForRematch()
  } catch (error) {
    if (isRefusal(error, 'NOT_ALLOWED')) {
      const message = "This game has been deleted, or your key isn't for it"
      throw new Refusal({ code: 'not_found', message })
    }
    if (isRefusal(error, 'INVALID_REQUEST')) throw refusalFor('GAME_NOT_FOUND')
    throw refusalOfToken(error, wanted.token)
  }
}
