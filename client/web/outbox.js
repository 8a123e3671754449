// What a player has done, on its way to the server.
//
// The tab sends each action until it is answered, whatever screen it shows and after a reload too.
// Each is safe to repeat: a resignation by its nature, and the rest by a move number.

import { callOnce, checkSameGame } from './api.js'
import { keepTrying, NEVER_ABORTS, refusalOfToken } from './connection.js'
import { changed, changedSoon } from './dom.js'
import { storedKey } from './keys.js'
import { explain } from './words.js'

/**
 * @typedef {object} Action
 * @property {'Move' | 'TakeBack' | 'Resign' | 'Offer' | 'AnswerOffer'} rpc
 * @property {Partial<Mark & Offer> & Record<string, unknown>} request Without the game's id.
 * @property {Pick<Game, 'gameId' | 'createTime'>} game
 * @property {number} moveCount The game's, when the player acted.
 * @property {string} [token] To send instead of the key.
 * @property {GameStatus} [status] The answer, once the server has accepted it.
 * @property {string} [refusal] The reason, once the server has refused it.
 */

const STORED_AS = 'tictactoe-unsent'

/** What to call each action in a sentence. */
export const ACTION_NAMES = {
  Move: 'move',
  TakeBack: 'undo',
  Resign: 'resignation',
  Offer: 'request',
  AnswerOffer: 'answer'
}

/** @type {Action[]} Oldest first. */
let actions = []
/** What to say of an action that was refused after a wait, when its screen may have moved on. */
export let lateRefusal = ''

/** @param {Action} action */
const isUnanswered = ({ status, refusal }) => !status && !refusal

export const unanswered = () => actions.filter(isUnanswered)

/**
 * Those that are unanswered, and the latest.
 * @param {Action['game']} game
 */
export function actionsIn ({ gameId, createTime }) {
  return actions.filter(({ game }) => game.gameId === gameId && game.createTime === createTime)
}

function save () {
  sessionStorage.setItem(STORED_AS, JSON.stringify(unanswered()))
  changedSoon() // A press is drawn anyway, and an answer mostly comes with news on the stream.
}

/**
 * @param {Action} action
 * @param {number} tries How many have been made before.
 */
async function deliver (action, tries) {
  const { rpc, request, game, token } = action
  const caller = { secret: token ?? storedKey(), signal: NEVER_ABORTS }
  const attempt = async () => {
    if (++tries > 1) await checkSameGame(game, caller)
    return callOnce(rpc, { gameId: game.gameId, ...request }, caller)
  }
  try {
    action.status = (await keepTrying(attempt, caller.signal)).status
  } catch (error) {
    action.refusal = explain(refusalOfToken(error, token))
    if (tries > 1) lateRefusal = `Your waiting ${ACTION_NAMES[rpc]} was refused. ${action.refusal}`
  }
  save()
}

export function dismissLateRefusal () {
  if (!lateRefusal) return
  lateRefusal = ''
  changed()
}

/** @param {Action} action */
export function send (action) {
  const earlier = actionsIn(action.game)
  actions = [...actions.filter(other => isUnanswered(other) || !earlier.includes(other)), action]
  save()
  deliver(action, 0)
}

/** Sends what was unanswered when the page was last left. */
export function resumeSending () {
  actions = JSON.parse(sessionStorage.getItem(STORED_AS) ?? '[]')
  for (const action of actions) deliver(action, 1)
}
