// The games that have names, and how a game's rules decide its look and its notation.

/** @typedef {'marks' | 'discs' | 'stones'} Look */

/** @type {Record<string, { name: string, rules: Rules }>} */
export const GAMES = {
  tictactoe: { name: 'Tic-tac-toe', rules: { rows: 3, cols: 3, winLength: 3 } },
  'connect-four': {
    name: 'Connect Four',
    rules: { rows: 6, cols: 7, winLength: 4, gravity: true }
  },
  gomoku: { name: 'Gomoku', rules: { rows: 15, cols: 15, winLength: 5 } },
  renju: { name: 'Renju', rules: { rows: 15, cols: 15, winLength: 5, renju: true } }
}

const SIDE_NAMES = { marks: ['X', 'O'], discs: ['Red', 'Yellow'], stones: ['Black', 'White'] }
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'

/**
 * @param {Rules} rules
 * @returns {Look}
 */
export function lookOf (rules) {
  if (rules.gravity) return 'discs'
  return rules.renju || (rules.winLength === 5 && Math.min(rules.rows, rules.cols) > 5)
    ? 'stones'
    : 'marks'
}

/**
 * @param {Rules} rules
 * @param {number} player
 */
export function sideName (rules, player) {
  return SIDE_NAMES[lookOf(rules)][player - 1]
}

/** @param {Rules} rules */
export function gameName (rules) {
  const describe = (/** @type {Rules} */ { rows, cols, winLength, exactLength, gravity, renju }) =>
    `${rows}×${cols}, ${renju ? 'Renju' : `${exactLength ? 'exactly ' : ''}${winLength} in a row`}${gravity ? ', falling' : ''}`
  return (
    Object.values(GAMES).find(game => describe(game.rules) === describe(rules))?.name ??
    describe(rules)
  )
}

/**
 * Cells are named as in chess while the letters last, and beyond that by the API's row and column.
 * @param {Rules} rules
 */
export function notationOf (rules) {
  const lettered = rules.cols <= LETTERS.length
  const row = (/** @type {number} */ index) => String(lettered ? rules.rows - index : index)
  const col = (/** @type {number} */ index) => (lettered ? LETTERS[index] : String(index))
  const cell = (/** @type {Cell} */ at) =>
    lettered ? col(at.col) + row(at.row) : `${row(at.row)}, ${col(at.col)}`

  /**
   * Nothing if the text names no cell of the board.
   * @param {string} text
   */
  const parse = text => {
    const [, letter, first, second] =
      /^\W*?(?:([a-z])|(\d+)\D+)\s*(\d+)\W*$/.exec(text.toLowerCase()) ?? []
    const at = letter
      ? { row: rules.rows - Number(second), col: LETTERS.indexOf(letter) }
      : { row: Number(first), col: Number(second) }
    return at.row >= 0 && at.row < rules.rows && at.col < rules.cols ? at : undefined
  }
  return { row, col, cell, parse }
}

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 */
export function sameCell (a, b) {
  return Boolean(a && b && a.row === b.row && a.col === b.col)
}

/**
 * Nothing if a person plays that side.
 * @param {Pick<Game, 'bots'>} game
 * @param {number} player
 */
export function botOf ({ bots }, player) {
  return bots.find(bot => bot.player === player)
}

/** @param {GameStatus} status */
export function isOver (status) {
  return status.endReason !== 'END_REASON_UNSPECIFIED'
}

/** @param {string} [duration] Such as "1.5s". */
export function seconds (duration) {
  return parseFloat(duration ?? '0')
}
