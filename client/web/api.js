// GameService over the Connect protocol, in JSON.

import { find, setText } from './dom.js'

/**
 * @typedef {object} Caller
 * @property {string} secret A key or a token, or empty.
 * @property {AbortSignal} signal
 */

const FRAME_HEADER_BYTES = 5
const END_OF_STREAM_FLAG = 2
const CALL_TIMEOUT_MS = 30_000
const LONGEST_PAUSE_MS = 2000
const OFFLINE = 'Offline. The page will carry on when the server is back.'

export class Refusal extends Error {
  /** @param {{ code: string, message: string }} error */
  constructor ({ code, message }) {
    const [, reason = '', explanation] = /^(?:([A-Z_]+): )?(.*)$/s.exec(message) ?? []
    super(explanation)
    this.reason = reason
    this.passing =
      ['unavailable', 'canceled', 'deadline_exceeded'].includes(code) ||
      ['OVERLOADED', 'TOO_MANY_STREAMS'].includes(reason)
  }
}

/**
 * @param {unknown} error
 * @param {...string} reasons
 */
export function isRefusal (error, ...reasons) {
  return error instanceof Refusal && reasons.includes(error.reason)
}

/** @returns {never} */
export function loseServer () {
  throw new Refusal({ code: 'unavailable', message: OFFLINE })
}

let serverAheadMs = 0

/** The server's time, which deadlines follow, in milliseconds. */
export function serverNow () {
  return Date.now() + serverAheadMs
}

/** @param {string} text Empty when all is well. */
export function showTrouble (text) {
  setText(find(document, '#trouble', HTMLElement), text)
}

/**
 * @param {string} rpc
 * @param {string} type
 * @param {BodyInit} body
 * @param {Caller} caller
 */
async function post (rpc, type, body, { secret, signal }) {
  const headers = new Headers({ 'content-type': type })
  // A link can hold what a header can't. No real secret does.
  if (secret) headers.set('authorization', `Bearer ${secret.replace(/[^!-~]/g, '?')}`)
  const sent = Date.now()
  const response = await fetch(`tictactoe.v1.GameService/${rpc}`, {
    method: 'POST',
    headers,
    body,
    signal
  }).catch(loseServer)
  // The header has whole seconds, so it only bounds the difference between the clocks.
  const date = Date.parse(response.headers.get('date') ?? '')
  if (date) serverAheadMs = Math.min(Math.max(serverAheadMs, date - Date.now()), date + 1000 - sent)

  if (response.ok) return response
  if (response.headers.get('content-type') === 'application/json') {
    throw new Refusal(await response.json().catch(loseServer))
  }
  // These come from a proxy.
  if (response.status >= 500 || [408, 429].includes(response.status)) loseServer()
  const isSentence = response.headers.get('content-type')?.startsWith('text/plain')
  const message = isSentence
    ? await response.text().catch(loseServer)
    : `The server answered with status ${response.status}`
  throw new Refusal({ code: 'unknown', message })
}

/**
 * Ends early if the signal aborts.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause (milliseconds, signal) {
  return new Promise(resolve => {
    const finish = () => {
      clearTimeout(timer)
      signal.removeEventListener('abort', finish)
      resolve()
    }
    const timer = setTimeout(finish, signal.aborted ? 0 : milliseconds)
    signal.addEventListener('abort', finish)
  })
}

/**
 * Repeats an attempt for as long as its trouble may pass, and shows that trouble meanwhile.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {AbortSignal} signal
 */
export async function keepTrying (attempt, signal) {
  for (let pauseMs = 200; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      return await attempt()
    } catch (error) {
      signal.throwIfAborted()
      if (!(error instanceof Refusal && error.passing)) {
        showTrouble('')
        throw error
      }
      showTrouble(
        ['', 'SHUTTING_DOWN'].includes(error.reason)
          ? OFFLINE
          : `Trying again. The server says: ${error.message}.`
      )
      await pause(pauseMs, signal)
    }
  }
}

/**
 * Sends the request until it is answered, so it must be safe to repeat.
 * @template {keyof Responses} Rpc
 * @param {Rpc} rpc
 * @param {object} request
 * @param {Caller} caller
 * @returns {Promise<Responses[Rpc]>}
 */
export function call (rpc, request, caller) {
  return keepTrying(async () => {
    const signal = AbortSignal.any([caller.signal, AbortSignal.timeout(CALL_TIMEOUT_MS)])
    const response = await post(rpc, 'application/json', JSON.stringify(request), {
      ...caller,
      signal
    })
    const message = await response.json().catch(loseServer)
    showTrouble('')
    return message
  }, caller.signal)
}

/**
 * One try at a stream. Leaving the loop over it closes it.
 * @template {keyof Responses} Rpc
 * @param {Rpc} rpc
 * @param {object} request
 * @param {Caller} caller
 * @returns {AsyncGenerator<Responses[Rpc]>}
 */
export async function * stream (rpc, request, caller) {
  const payload = new TextEncoder().encode(JSON.stringify(request))
  const header = new DataView(new ArrayBuffer(FRAME_HEADER_BYTES))
  header.setUint32(1, payload.length)
  const response = await post(rpc, 'application/connect+json', new Blob([header, payload]), caller)
  const reader = response.body?.getReader() ?? loseServer()

  let unread = new Uint8Array()
  const take = async (/** @type {number} */ length) => {
    while (unread.length < length) {
      const more = (await reader.read().catch(loseServer)).value ?? loseServer()
      const joined = new Uint8Array(unread.length + more.length)
      joined.set(unread)
      joined.set(more, unread.length)
      unread = joined
    }
    const taken = unread.slice(0, length)
    unread = unread.subarray(length)
    return new DataView(taken.buffer)
  }
  try {
    while (true) {
      const frame = await take(FRAME_HEADER_BYTES)
      const message = JSON.parse(new TextDecoder().decode(await take(frame.getUint32(1))))
      if (frame.getUint8(0) === END_OF_STREAM_FLAG) {
        if (message.error) throw new Refusal(message.error)
        return
      }
      showTrouble('')
      yield message
    }
  } finally {
    reader.cancel().catch(() => {}) // It only repeats a failure that has been thrown.
  }
}
