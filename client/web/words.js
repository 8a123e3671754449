// What the page says of rules, endings and refusals. Players' own names stay out of its sentences.

import { Refusal } from './connection.js'
import { isOver, notationOf, seconds, sideName } from './rules.js'

/** @type {Record<string, string>} */
const REFUSALS = {
  BAD_CREDENTIALS: 'This server needs a key for that.',
  NOT_ALLOWED: "Your key doesn't allow that.",
  NOT_YOUR_SEAT: "Your seat in this game doesn't allow that.",
  GAME_NOT_FOUND: 'This game has been deleted, or the link is wrong.',
  GAME_OVER: 'The game is over.',
  MOVE_NUMBER_CONFLICT: 'Another move got there first.',
  NOT_YOUR_TURN: "It isn't your turn.",
  NO_SUCH_OFFER: 'That offer is no longer open.',
  OFFER_PENDING: 'Another offer must be answered first.',
  TOO_MANY_GAMES: 'The server is full.'
}

/** @param {unknown} error */
export function explain (error) {
  if (error instanceof DOMException && error.name === 'SecurityError') {
    return 'The board keeps your seats in this browser. Allow cookies and site data here, then reload.'
  }
  if (!(error instanceof Refusal)) {
    reportError(error)
    return 'Something went wrong in the page. Reloading it loses nothing.'
  }
  const foul = /would make (.*), which renju/.exec(error.message)
  if (foul) return `That would make ${foul[1]}, which Black may not do in Renju.`
  const message = error.message
    .trim()
    .replace(/win_length (\d+) is outside 1\.\.(\d+)/, "$1 in a row won't fit: the most is $2")
  return (
    REFUSALS[error.reason] ??
    message.charAt(0).toUpperCase() + message.slice(1).replace(/\.?$/, '.')
  )
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted (count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

/** @param {Bot} bot */
export function botName ({ level }) {
  return `Bot (${level.replace('BOT_LEVEL_', '').toLowerCase()})`
}

/**
 * @param {Rules} rules
 * @param {PlayedMove} move
 */
export function describeMove (rules, move) {
  const [side, cell] = [sideName(rules, move.player), notationOf(rules).cell(move)]
  return move.takesBack ? `${side}'s ${cell} was taken back.` : `${side} played ${cell}.`
}

/**
 * Empty if there is no clock.
 * @param {Rules} rules
 */
export function describeClock ({ clock = {} }) {
  const time = (/** @type {string | undefined} */ duration) =>
    seconds(duration) % 60 ? `${seconds(duration)} s` : `${seconds(duration) / 60} min`
  const total =
    seconds(clock.total) &&
    time(clock.total) + (seconds(clock.increment) ? ` + ${time(clock.increment)}` : '')
  return [total, seconds(clock.perMove) && `${time(clock.perMove)} a move`]
    .filter(Boolean)
    .join(', ')
}

/** @param {Rules} rules */
export function describeGoal (rules) {
  return `${rules.exactLength ? 'Exactly ' : ''}${rules.winLength} in a row wins.`
}

/**
 * Whose turn it is, or the result.
 * @param {Rules} rules
 * @param {GameStatus} status
 */
export function describeState (rules, status) {
  if (!isOver(status)) {
    return `${status.nextPlayer ? sideName(rules, status.nextPlayer) : 'Either side'} to move`
  }
  if (status.winner) return `${sideName(rules, status.winner)} won`
  return status.endReason === 'END_REASON_ABORTED' ? 'Aborted' : 'Draw'
}

/**
 * @param {Rules} rules
 * @param {GameStatus} status
 */
export function describeEnding (rules, status) {
  const loser = sideName(rules, 3 - status.winner)
  /** @type {Record<string, string>} */
  const endings = {
    END_REASON_LINE: `${sideName(rules, status.winner)} made ${rules.winLength} in a row.`,
    END_REASON_BOARD_FULL: 'The board is full.',
    END_REASON_RESIGNATION: `${loser} resigned.`,
    END_REASON_TIMEOUT: `${loser} ran out of time.`,
    END_REASON_AGREED_DRAW: 'The players agreed to it.',
    END_REASON_FORFEIT: `${loser} forfeited.`,
    END_REASON_ABORTED: 'The game has no result.',
    END_REASON_ILLEGAL_MOVE: `${loser} made an illegal move.`
  }
  return endings[status.endReason] ?? ''
}
