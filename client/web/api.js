// GameService over the Connect protocol, in JSON.

import { keepTrying, loseServer, Refusal, refusalFor } from './connection.js'

/**
 * @typedef {object} Caller
 * @property {string} secret A key or a token, or empty.
 * @property {AbortSignal} signal
 */

const FRAME_HEADER_BYTES = 5
const END_OF_STREAM_FLAG = 2
const CALL_TIMEOUT_MS = 30_000

let serverAheadMs = 0

/** The server's time, which deadlines follow, in milliseconds. */
export function serverNow () {
  return Date.now() + serverAheadMs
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
 * One try at a call.
 * @template {keyof Responses} Rpc
 * @param {Rpc} rpc
 * @param {object} request
 * @param {Caller} caller
 * @returns {Promise<Responses[Rpc]>}
 */
export async function callOnce (rpc, request, { secret, signal }) {
  const response = await post(rpc, 'application/json', JSON.stringify(request), {
    secret,
    signal: AbortSignal.any([signal, AbortSignal.timeout(CALL_TIMEOUT_MS)])
  })
  return response.json().catch(loseServer)
}

/**
 * Sends the request until it is answered, so it must be safe to repeat.
 * @template {keyof Responses} Rpc
 * @param {Rpc} rpc
 * @param {object} request
 * @param {Caller} caller
 */
export function call (rpc, request, caller) {
  return keepTrying(() => callOnce(rpc, request, caller), caller.signal)
}

/**
 * One try. A deleted game's id is free again, so this refuses if the id is now another game's.
 * @param {Pick<Game, 'gameId' | 'createTime'>} known
 * @param {Caller} caller
 */
export async function checkSameGame ({ gameId, createTime }, caller) {
  const { game } = await callOnce('GetGame', { gameId }, caller)
  if (game.createTime !== createTime) throw refusalFor('GAME_NOT_FOUND')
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
      yield message
    }
  } finally {
    reader.cancel().catch(() => {}) // It only repeats a failure that has been thrown.
  }
}
