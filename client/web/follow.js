// Keeps a stream going through outages, without using up the browser's connections.
//
// A browser opens six connections to a server over all its tabs, and a stream holds one. So only the
// visible tabs that were used last keep theirs open. The others take one message at a time.

import { keepTrying, loseServer, pause, stream } from './api.js'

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
 * Resolves once `onMessage` says that it is done.
 * @template {keyof Responses} Rpc
 * @param {Rpc} rpc
 * @param {() => object} request Resumes from the last message.
 * @param {(message: Responses[Rpc]) => 'done' | 'news' | 'nothing'} onMessage
 * @param {import('./api.js').Caller} caller
 */
export async function follow (rpc, request, onMessage, caller) {
  const readOnce = async () => {
    const renewed = renewal.signal
    const overdue = AbortSignal.timeout(RENEW_MS)
    const signal = AbortSignal.any([caller.signal, renewed, overdue])
    let answered = false
    try {
      for await (const message of stream(rpc, request(), { ...caller, signal })) {
        answered = true
        const outcome = onMessage(message)
        if (outcome === 'done' || !streaming) return outcome
      }
      loseServer()
    } catch (error) {
      if (renewed.aborted || (answered && overdue.aborted)) return 'renewed'
      throw error
    }
  }
  while (true) {
    const outcome = await keepTrying(readOnce, caller.signal)
    if (outcome === 'done') return
    if (outcome === 'nothing') {
      await pause(POLL_MS, AbortSignal.any([caller.signal, renewal.signal]))
    }
  }
}
