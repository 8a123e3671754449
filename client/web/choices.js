// What the choices on the start screen mean.

import { startGame } from './new-game.js'
import { GAMES } from './rules.js'
import { botName, counted } from './words.js'

/** @typedef {Record<string, string>} Choices The form's fields, by their names. */

const LONGEST_NAME_BYTES = 64

/** @type {Record<string, Clock>} */
const CLOCKS = {
  'per-move': { perMove: '30s' },
  blitz: { total: '180s', increment: '2s' },
  rapid: { total: '600s' }
}

/** @param {Choices} choices */
function rulesOf ({ game, rows, cols, winLength, gravity, exactLength, clock }) {
  const own = {
    rows: Number(rows),
    cols: Number(cols),
    winLength: Number(winLength),
    gravity: Boolean(gravity),
    exactLength: Boolean(exactLength)
  }
  return {
    ...(GAMES[game]?.rules ?? own),
    turnOrder: 'TURN_ORDER_PLAYER_ONE_FIRST',
    clock: CLOCKS[clock]
  }
}

/** @param {Choices} choices */
function botsOf ({ against, level, side }) {
  const bot = { player: 3 - Number(side), level: `BOT_LEVEL_${level.toUpperCase()}` }
  return against === 'bot' ? [bot] : []
}

/**
 * The user's name and then their opponent's, or none for a game that doesn't count.
 * @param {Choices} choices
 */
function namesOf (choices) {
  const { name, opponent } = choices
  const [bot] = botsOf(choices)
  if (bot) return name ? [name, botName(bot)] : []
  const guest = [name, opponent].includes('Guest') ? 'Visitor' : 'Guest'
  return name || opponent ? [name || guest, opponent || guest] : []
}

/**
 * Empty if the server would take the name.
 * @param {string} name
 */
function whyNotName (name) {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_NAME_BYTES))
  const excess = [...name.slice(read)].length
  return excess ? `That name is too long by ${counted(excess, 'character')}.` : ''
}

/**
 * Empty if nothing is wrong with them.
 * @param {Choices} choices
 */
export function whyNotNames (choices) {
  const names = namesOf(choices)
  if (names.length > 0 && names[0] === names[1]) return 'The two players need different names.'
  return names.map(whyNotName).find(Boolean) ?? ''
}

/**
 * What is fair in such a game.
 * @param {Choices} choices
 */
export function describeTerms (choices) {
  const counts = namesOf(choices).length > 0
  if (choices.against === 'bot') {
    return counts
      ? 'This game counts in the standings, so it has no hints or undo.'
      : 'Practice, with hints and undo. With your name it counts in the standings, and has neither.'
  }
  const standings = counts
    ? 'It counts in the standings.'
    : 'With a name it counts in the standings.'
  return choices.against === 'friend'
    ? `No hints, and a draw or a take-back needs you both to agree. ${standings}`
    : `You share the board, its hints and its undo. ${standings}`
}

/**
 * @param {Choices} choices
 * @param {AbortSignal} signal
 */
export function startChosenGame (choices, signal) {
  const side = choices.against === 'both' ? 'both' : choices.side
  const names = namesOf(choices)
  const players = side === '2' ? names.toReversed() : names
  return startGame({ rules: rulesOf(choices), players, bots: botsOf(choices) }, { side }, signal)
}
