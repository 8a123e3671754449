import { call } from './api.js'
import { follow } from './follow.js'
import { Position } from './position.js'
import { isOver } from './rules.js'
import { explain } from './words.js'

/** @typedef {{ rpc: 'Move' | 'TakeBack', moveNumber: number, mark?: Mark, count?: number }} Action */

/** @typedef {'watch' | 'play' | 'all'} Rights All includes hints, undos and new games. */

/**
 * One game as one seat knows it, and what that seat can do. Only the stream changes the moves and
 * the status. Every action has a move number, so sending it again never doubles it.
 */
export class Match {
  /** @type {PlayedMove[]} */
  moves = []
  /** @type {Cell | undefined} */
  hint
  seeksHint = false
  /** Why the last action failed, or what to do next. */
  notice = ''
  onChange = () => {}
  /** @type {Action | undefined} */
  #action
  #storedAs

  /**
   * @param {Game} game
   * @param {import('./links.js').Seat} seat
   * @param {import('./api.js').Caller} caller
   * @param {Rights} rights
   */
  constructor (game, seat, caller, rights) {
    this.game = game
    this.seat = seat
    this.caller = caller
    this.status = game.status
    this.position = new Position(game.rules, this.moves)
    this.rights = rights
    this.plays = rights !== 'watch' && ['1', '2', 'both'].includes(seat.side ?? '')
    /** 0 for a spectator, and for one who plays both sides. */
    this.side = this.plays && seat.side !== 'both' ? Number(seat.side) : 0
    this.againstBot = this.side > 0 && this.isBot(3 - this.side)
    this.betweenFriends = this.side > 0 && !this.againstBot

    this.#storedAs = `tictactoe-unsent ${game.gameId} ${game.createTime}`
  }

  /** @param {number} player */
  isBot (player) {
    return this.game.bots.some(bot => bot.player === player)
  }

  get over () {
    return isOver(this.status)
  }

  /** What has been sent, and has yet to come back on the stream. */
  get pending () {
    return !this.over && this.#action && this.#action.moveNumber > this.moves.length
      ? this.#action
      : undefined
  }

  /** The player for whom this seat may move now, or 0. */
  get mover () {
    if (!this.plays || this.over || this.pending) return 0
    const { nextPlayer } = this.status
    // Where the rules leave the turn open, a lone seat may always move. Two on this page alternate.
    const byTurns = 3 - (this.position.marks.at(-1)?.player ?? 2)
    const next = nextPlayer || (this.betweenFriends ? this.side : byTurns)
    return (!this.side || next === this.side) && !this.isBot(next) ? next : 0
  }

  /** How many marks an undo lifts: the seat's latest, and any since. 0 if there can be none. */
  get undoCount () {
    const { marks } = this.position
    const latest = marks.findLastIndex(mark => !this.side || mark.player === this.side)
    const busy = this.over || this.pending || (this.againstBot && !this.mover)
    return busy || latest < (this.game.rules.opening?.length ?? 0) ? 0 : marks.length - latest
  }

  /** Resolves when the game is over. */
  follow () {
    const unsent = sessionStorage.getItem(this.#storedAs)
    if (unsent) this.#send(JSON.parse(unsent))
    const request = () => ({ gameId: this.game.gameId, afterMove: this.moves.length })
    return follow(
      'WatchGame',
      request,
      ({ moves, status }) => {
        this.moves.push(...moves)
        this.position.seek(Infinity)
        this.status = status
        if (moves.length > 0 || this.over) {
          this.hint = undefined
          this.notice = ''
        }
        if (this.moves.length >= this.game.status.moveCount) this.onChange()
        return this.over ? 'done' : moves.length > 0 ? 'news' : 'nothing'
      },
      this.caller
    )
  }

  /**
   * Empty if that cell may be played. A slip must not reach the server, where it may lose the game.
   * @param {Cell} aimedAt
   */
  whyNot (aimedAt) {
    if (this.over) return 'The game is over.'
    if (!this.plays) return 'You are watching this game.'
    if (this.pending) return 'Your last move is still on its way.'
    if (!this.mover) return "It isn't your turn."
    if (this.position.landing(aimedAt)) return ''
    return this.game.rules.gravity ? 'That column is full.' : 'That cell is taken.'
  }

  /** @param {Cell} aimedAt */
  play (aimedAt) {
    const cell = this.position.landing(aimedAt)
    if (!cell || this.whyNot(aimedAt)) return this.tell(this.whyNot(aimedAt))
    this.#send({
      rpc: 'Move',
      moveNumber: this.moves.length + 1,
      mark: { ...cell, player: this.mover }
    })
  }

  undo () {
    this.#send({ rpc: 'TakeBack', moveNumber: this.moves.length + 1, count: this.undoCount })
  }

  resign () {
    const player = this.side || this.status.nextPlayer || this.mover
    this.attempt(() => call('Resign', { gameId: this.game.gameId, player }, this.caller))
  }

  async askForHint () {
    const asOf = this.moves.length
    const request = { gameId: this.game.gameId, player: this.mover }
    this.seeksHint = true
    this.tell('')
    await this.attempt(async () => {
      const { cell } = await call('SuggestMove', request, this.caller)
      if (asOf === this.moves.length) this.hint = cell
    })
    this.seeksHint = false
    this.onChange()
  }

  /** @param {string} notice */
  tell (notice) {
    this.notice = notice
    this.onChange()
  }

  /**
   * Runs something, and gives its result. A failure becomes the notice, and gives nothing.
   * @param {() => Promise<unknown>} work
   */
  attempt (work) {
    return work().catch(error => {
      if (!this.caller.signal.aborted) this.tell(explain(error))
    })
  }

  /**
   * The tab keeps the action until it is answered, so that a reload during an outage doesn't lose it.
   * @param {Action} action
   */
  async #send (action) {
    const { rpc, mark, ...rest } = action
    this.#action = action
    sessionStorage.setItem(this.#storedAs, JSON.stringify(action))
    this.tell('')
    const accepted = await this.attempt(() =>
      call(rpc, { gameId: this.game.gameId, ...mark, ...rest }, this.caller)
    )
    // The screen may have been left, or the stream may have been quicker and let the next action go.
    if (this.caller.signal.aborted || this.#action !== action) return
    sessionStorage.removeItem(this.#storedAs)
    if (!accepted) this.#action = undefined
    this.onChange()
  }
}
