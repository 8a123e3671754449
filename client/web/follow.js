// Follows a game through outages, without using up the browser's connections.
//
// A browser opens six connections to a server over all its tabs, and a stream holds one. So only the
// visible tabs that were used last keep theirs open. The others take one message at a time.

import { checkSameGame, stream } from './api.js'
import { keepTrying, loseServer, pause, refusalFor } from './connection.js'
import { isOver } from './rules.js'

/** @typedef {import('./api.js').Caller} Caller */

const STREAMING_TABS = 3
const POLL_MS = 1000
// A connection that has died in silence looks just like a quiet game.
const RENEW_MS = 30_000

const tabs = new BroadcastChannel('tictactoe-tabs')
const thisTab = Math.random()
/** @type {Set<number>} */
const tabsUsedSince = new Set()
let streaming = !document.hidden
let renewal = new AbortController()

function renew () {
  renewal.abort()
  renewal = new AbortController()
}

function decideWhetherToStream () {
  const before = streaming
  streaming = !document.hidden && tabsUsedSince.size < STREAMING_TABS
  if (streaming !== before) renew()
}

function noteUse () {
  tabsUsedSince.clear()
  if (!document.hidden) tabs.postMessage(thisTab)
  decideWhetherToStream()
}

tabs.addEventListener('message', ({ data }) => {
  tabsUsedSince.add(data)
  decideWhetherToStream()
})
for (const type of ['pageshow', 'focus', 'visibilitychange', 'pointerdown', 'keydown']) {
  addEventListener(type, noteUse)
}
for (const type of ['online', 'offline']) addEventListener(type, renew)

/**
 * One try at the stream of what comes after these moves. It asks for the last of them again, whose
 * time shows that this is still the same game.
 * @param {Game} game
 * @param {PlayedMove[]} moves
 * @param {Caller} caller
 */
async function * newsAfter (game, moves, caller) {
  const last = moves.at(-1)
  const request = { gameId: game.gameId, afterMove: last ? last.moveNumber - 1 : 0 }
  let checked = false
  for await (const message of stream('WatchGame', request, caller)) {
    if (!checked && !last) await checkSameGame(game, caller)
    if (!checked && last && message.moves.shift()?.playTime !== last.playTime) {
      throw refusalFor('CURSOR_AHEAD')
    }
    checked = true
    yield message
  }
}

/**
 * Resolves once the game is over. `CURSOR_AHEAD` means that the server no longer has these moves.
 * @param {Game} game
 * @param {PlayedMove[]} moves Those that are known, to which `onNews` adds.
 * @param {(news: Responses['WatchGame']) => void} onNews
 * @param {Caller} caller
 */
export async function follow (game, moves, onNews, caller) {
  /** @param {() => void} recovered */
  async function readOnce (recovered) {
    const renewed = renewal.signal
    const overdue = AbortSignal.timeout(RENEW_MS)
    const signal = AbortSignal.any([caller.signal, renewed, overdue])
    let answered = false
    try {
      for await (const news of newsAfter(game, moves, { ...caller, signal })) {
        answered = true
        recovered()
        onNews(news)
        if (isOver(news.status)) return 'over'
        if (!streaming) return news.moves.length > 0 ? 'again' : 'quiet'
      }
      loseServer()
    } catch (error) {
      if (renewed.aborted || (answered && overdue.aborted)) return 'again'
      throw error
    }
  }
  while (true) {
    const outcome = await keepTrying(readOnce, caller.signal)
    if (outcome === 'over') return
    if (outcome === 'quiet') await pause(POLL_MS, AbortSignal.any([caller.signal, renewal.signal]))
  }
}
