// Getting through outages, and knowing of them.

import { changed } from './dom.js'

const LONGEST_PAUSE_MS = 2000
const HEARTBEAT_MS = 2000
const HEARTBEAT_TIMEOUT_MS = 4000
const OFFLINE = 'Offline.'

export const NEVER_ABORTS = new AbortController().signal

/** @type {Map<unknown, string>} What each call that is failing has met. */
const troubles = new Map()

export class Refusal extends Error {
  /** @param {{ code: string, message: string }} error */
  constructor ({ code, message }) {
    const [, reason = '', explanation] = /^(?:([A-Z_]+): )?(.*)$/s.exec(message) ?? []
    super(explanation)
    this.reason = reason
    this.isTemporary =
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

/**
 * For what the page finds out by itself, and treats as if the server had said it.
 * @param {string} reason
 */
export function refusalFor (reason) {
  return new Refusal({ code: 'unknown', message: `${reason}: ` })
}

/**
 * What an error means. A token is told no more than that it opens nothing, even if its game is gone.
 * @param {unknown} error
 * @param {string | undefined} token If the call had one.
 */
export function refusalOfToken (error, token) {
  return token && isRefusal(error, 'BAD_CREDENTIALS') ? refusalFor('GAME_NOT_FOUND') : error
}

/** @returns {never} */
export function loseServer () {
  throw new Refusal({ code: 'unavailable', message: OFFLINE })
}

/** A sentence, or empty when all is well. */
export function trouble () {
  return [...troubles.values()].at(-1) ?? ''
}

/**
 * @param {unknown} source
 * @param {string} text Empty once the trouble is over.
 */
function report (source, text) {
  const before = trouble()
  if (text) troubles.set(source, text)
  else troubles.delete(source)
  if (trouble() !== before) changed()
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
 * A pause that goes on for as long as nobody can see the page.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pauseUntilSeen (milliseconds, signal) {
  await pause(milliseconds, signal)
  while (document.hidden && !signal.aborted) await pause(LONGEST_PAUSE_MS, signal)
}

/**
 * Repeats an attempt for as long as its trouble may pass, and reports that trouble meanwhile.
 * @template Result
 * @param {(recovered: () => void) => Promise<Result>} attempt A long one says when it is through.
 * @param {AbortSignal} signal
 */
export async function keepTrying (attempt, signal) {
  const recovered = () => report(attempt, '')
  try {
    for (let pauseMs = 200; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return await attempt(recovered)
      } catch (error) {
        signal.throwIfAborted()
        if (!(error instanceof Refusal && error.isTemporary)) throw error
        const isAway = ['', 'SHUTTING_DOWN'].includes(error.reason)
        report(attempt, isAway ? OFFLINE : `The server says: ${error.message}.`)
        await pause(pauseMs, signal)
      }
    }
  } finally {
    recovered()
  }
}

/** Never ends. Without it, a frozen server would look just like a quiet game or a long search. */
export async function keepCheckingServer () {
  while (true) {
    const signal = AbortSignal.timeout(HEARTBEAT_TIMEOUT_MS)
    const answered = document.hidden || (await fetch('healthz', { signal }).catch(() => false))
    report(keepCheckingServer, answered ? '' : OFFLINE)
    await pause(HEARTBEAT_MS, NEVER_ABORTS)
  }
}
