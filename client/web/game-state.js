import { call } from './api.js'
import { refusalOfToken } from './connection.js'
import { changed, changedSoon } from './dom.js'
import { Position } from './position.js'
import { awaitRematch, hasNewLinks, startRematch } from './rematch.js'
import { losingMove, mistakesIn } from './review.js'
import { sameCell } from './rules.js'
import { Viewport } from './viewport.js'
import { explain } from './words.js'

/**
 * What is true only for now. It is replaced as a whole when the screen has something new to show, or
 * the user does something else. So no message lingers, and an answer that comes late is never seen.
 * @typedef {object} Transient
 * @property {boolean} [justPlayed] The position came from the one before it.
 * @property {Cell} [refused] A cell that was pressed, and couldn't be played.
 * @property {Cell} [tapped] Set by the first of the two taps that a small cell takes.
 * @property {boolean} [awaitsHint]
 * @property {Responses['SuggestMove']} [hint]
 * @property {string} [failure] Why a hint, a review or a rematch failed.
 * @property {string} [copied] A link.
 */

/** All that the game's screen is drawn from, and the ways in which the user changes it. */
export class GameState {
  /** How many moves are to be shown. At Infinity, the board keeps up with the game. */
  #step = Infinity
  /** What `transient` holds for. */
  #shown = ''
  /** @type {Transient} */
  transient = {}
  /** @type {Cell | undefined} Where the mouse or the keyboard points. */
  aimedAt
  asksToResign = false
  hasShownResult = false
  awaitsReview = false
  /** @type {ReviewedMove[] | undefined} */
  review
  startsRematch = false
  /** @type {import('./rematch.js').Rematch | undefined} */
  rematch

  /** @param {import('./match.js').Match} match */
  constructor (match) {
    this.match = match
    this.rules = match.game.rules
    /** The one that is shown. */
    this.position = new Position(this.rules, match.moves)
    this.viewport = new Viewport(this.rules)
    this.hasNewLinks = hasNewLinks(match)
  }

  get looksBack () {
    return this.position.step < this.match.moves.length
  }

  /** What the review says of the move that is shown. */
  get reviewedMove () {
    return this.review?.find(move => move.moveNumber === this.position.step)
  }

  /** Call it when the match has news. */
  keepUp () {
    const { match, viewport } = this
    const previous = this.position.marks.at(-1)
    // The board never shifts under one who may be about to play, nor under one who has looked away.
    const follows = match.over || (!match.plays && (!previous || viewport.shows(previous)))
    this.#show(follows && this.#step === Infinity)
    changedSoon()
  }

  /** @param {number} step */
  seek (step) {
    this.asksToResign = false
    this.#step = step < this.match.moves.length ? Math.max(step, 0) : Infinity
    this.#show(true)
    changed()
  }

  /** @param {boolean} pans Whether the viewport goes to the new position's last move. */
  #show (pans) {
    const { position, match } = this
    const before = position.step
    position.seek(this.#step)
    this.hasShownResult ||= match.over && !this.looksBack
    const shown = [position.step, match.over, match.status.offer?.kind].join()
    if (shown === this.#shown) return
    this.#shown = shown
    this.transient = { justPlayed: position.step === before + 1 }
    const cell = this.reviewedMove?.better ?? position.marks.at(-1)
    if (pans && cell) this.viewport.reveal(cell)
  }

  /** @param {Cell | undefined} cell */
  aim (cell) {
    this.aimedAt = cell
    changed()
  }

  /**
   * Drops what was said of the user's last press, and does what they ask for now.
   * @param {() => void} [action]
   */
  act (action) {
    this.transient = {}
    this.asksToResign = false
    action?.()
    changed()
  }

  /**
   * @param {Cell} cell
   * @param {boolean} unsure Whether the finger may have meant another cell.
   */
  press (cell, unsure) {
    const { match } = this
    if (this.looksBack) {
      if (!match.over) this.seek(Infinity)
      return
    }
    const landing = match.whyNot(cell) ? undefined : match.position.landing(cell)
    const { tapped, hint } = this.transient
    if (landing && (!unsure || sameCell(landing, tapped))) {
      return this.act(() => match.play(landing))
    }
    this.transient = landing ? { hint, tapped: landing } : { hint, refused: cell }
    this.asksToResign = false
    changed()
  }

  askToResign () {
    this.seek(Infinity)
    this.transient = {}
    this.asksToResign = true
    changed()
  }

  /** @param {string} link */
  noteCopied (link) {
    this.transient.copied = link
    changed()
  }

  async askForHint () {
    const { game, player, visitor } = this.match
    /** @type {Transient} */
    const transient = (this.transient = { awaitsHint: true })
    changed()
    try {
      transient.hint = await call('SuggestMove', { gameId: game.gameId, player }, visitor.caller)
      if (transient === this.transient) this.viewport.reveal(transient.hint.cell)
    } catch (error) {
      transient.failure = this.#explain(error)
    }
    transient.awaitsHint = false
    changed()
  }

  /** Then shows the move that lost the game, or else the first mistake. */
  async askForReview () {
    const { game, status, visitor } = this.match
    const step = this.#step
    this.awaitsReview = true
    this.act()
    try {
      const { moves } = await call('ReviewGame', { gameId: game.gameId }, visitor.caller)
      this.review = moves
      const mistake = losingMove(moves, status) ?? mistakesIn(moves).at(0)
      if (mistake && step === this.#step) this.seek(mistake.moveNumber)
    } catch (error) {
      this.transient.failure = this.#explain(error)
    }
    this.awaitsReview = false
    changed()
  }

  async startRematch () {
    this.startsRematch = true
    this.act()
    try {
      await startRematch(this.match)
    } catch (error) {
      this.transient.failure = this.#explain(error)
      this.startsRematch = false
      changed()
    }
  }

  /** Resolves once somebody has started one. */
  async lookForRematch () {
    this.rematch = await awaitRematch(this.match)
    changed()
  }

  /**
   * Empty if the call failed since the screen has been left.
   * @param {unknown} error
   */
  #explain (error) {
    const { caller, seat } = this.match.visitor
    return caller.signal.aborted ? '' : explain(refusalOfToken(error, seat.token))
  }
}
