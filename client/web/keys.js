// The API key: asked for when the server first wants one, and kept in this browser only.

import { isRefusal } from './connection.js'
import { find } from './dom.js'

const STORED_AS = 'tictactoe-key'
const forgetButton = find(document, '#forget-key', HTMLButtonElement)

export const storedKey = () => localStorage.getItem(STORED_AS) ?? ''

export function offerToForgetKey () {
  forgetButton.hidden = !storedKey()
}

/** @param {string} key */
function keep (key) {
  localStorage.setItem(STORED_AS, key)
  offerToForgetKey()
}

forgetButton.addEventListener('click', () => {
  keep('')
  location.reload()
})

/**
 * Empty if the user gives none.
 * @param {string} complaint
 * @param {AbortSignal} signal
 */
async function askForKey (complaint, signal) {
  const dialog = find(document, '#ask-key', HTMLDialogElement)
  const input = find(dialog, 'input', HTMLInputElement)
  find(dialog, '.notice', HTMLElement).textContent = complaint
  dialog.returnValue = ''
  dialog.showModal()
  signal.addEventListener('abort', () => dialog.close())
  await new Promise(resolve => dialog.addEventListener('close', resolve, { once: true }))
  const key = dialog.returnValue === 'use' ? input.value.trim() : ''
  input.value = ''
  return key
}

/**
 * Runs an attempt with the key, if there is one, and asks for a key for as long as that would help.
 * @template Result
 * @param {(caller: import('./api.js').Caller) => Promise<Result>} attempt
 * @param {AbortSignal} signal
 */
export async function withKey (attempt, signal) {
  while (true) {
    const secret = storedKey()
    try {
      return await attempt({ secret, signal })
    } catch (error) {
      // A server that has become open has no use for the key.
      const needless = secret && isRefusal(error, 'SEAT_TOKENS_NEED_API_KEYS')
      if (!needless && !isRefusal(error, 'BAD_CREDENTIALS')) throw error
      if (secret !== storedKey()) continue // Another tab has been given one.
      keep('')
      if (needless) continue
      const key = await askForKey(secret ? "The server doesn't know that key." : '', signal)
      if (!key) throw error
      keep(key)
    }
  }
}
