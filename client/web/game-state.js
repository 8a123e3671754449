import { call } from './api.js'
import { changed } from './dom.js'
import { Position } from './position.js'
import { awaitRematch, startRematch } from './rematch.js'
import { losingMove, mistakesIn } from './review.js'
import { sameCell } from './rules.js'
import { Viewport } from './viewport.js'
import { explain } from './words.js'

/**
 * What is true only of the position that is shown. It is dropped as a whole when that changes, so an
 * answer that comes too late is never seen.
 * @typedef {object} Transient
 * @property {boolean} [justPlayed] The position came from the one before it.
 * @property {Cell} [refused] A cell that was pressed, and couldn't be played.
 * @property {Cell} [tapped] Set by the first of the two taps that a small cell takes.
 * @property {Responses['SuggestMove']} [hint]
 * @property {string} [failure] Why a hint, a review or a rematch failed.
 */

/** All that the game's screen is drawn from, and the ways in which the user changes it. */
export class GameState {
  /** How many moves are to be shown. At Infinity, the board keeps up with the game. */
  #step = Infinity
  #situation = ''
  /** @type {Transient} */
  transient = {}
  /** @type {Cell | undefined} Where the mouse or the keyboard points. */
  aimedAt
  asksToResign = false
  /** @type {Set<'hint' | 'review' | 'rematch'>} What the server is working on. */
  awaited = new Set()
  /** @type {ReviewedMove[] | undefined} */
  review
  /** @type {import('./rematch.js').Rematch | undefined} */
  rematch

  /** @param {import('./match.js').Match} match */
  constructor (match) {
    this.match = match
    this.rules = match.game.rules
    /** The one that is shown. */
    this.position = new Position(this.rules, match.moves)
    this.viewport = new Viewport(this.rules)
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
    const previous = this.position.marks.at(-1)
    // The board never shifts under one who may be about to play, nor under one who has looked away.
    this.#show(!this.match.plays && (!previous || this.viewport.shows(previous)))
  }

  /** @param {number} step */
  seek (step) {
    this.asksToResign = false
    this.#step = step < this.match.moves.length ? Math.max(step, 0) : Infinity
    this.#show(true)
  }

  /** @param {boolean} pans Whether the viewport goes to the new position's last move. */
  #show (pans) {
    const { position, match } = this
    const before = position.step
    position.seek(this.#step)
    const situation = `${position.step} ${match.over}`
    if (situation !== this.#situation) {
      this.#situation = situation
      this.transient = { justPlayed: position.step === before + 1 }
      const sought = this.reviewedMove?.better ?? position.marks.at(-1)
      if (pans && sought) this.viewport.reveal(sought)
    }
    changed()
  }

  /** @param {Cell | undefined} cell */
  aim (cell) {
    this.aimedAt = cell
    changed()
  }

  /**
   * @param {Cell} cell
   * @param {boolean} unsure Whether the finger may have meant another cell.
   */
  press (cell, unsure) {
    const { match, transient } = this
    // In a game that goes on, a press on an old position only brings the board up to date.
    if (this.looksBack) return match.over || this.seek(Infinity)
    const landing = match.whyNot(cell) ? undefined : match.position.landing(cell)
    const confirmed = !unsure || sameCell(landing, transient.tapped)
    transient.refused = landing ? undefined : cell
    transient.tapped = confirmed ? undefined : landing
    transient.failure = undefined
    this.asksToResign = false
    if (landing && confirmed) match.play(landing)
    else changed()
  }

  /** @param {boolean} asks */
  askToResign (asks) {
    this.seek(Infinity)
    this.transient.refused = this.transient.tapped = undefined
    this.asksToResign = asks
    changed()
  }

  askForHint () {
    const { match, transient } = this
    const request = { gameId: match.game.gameId, player: match.player }
    this.#await('hint', async () => {
      transient.hint = await call('SuggestMove', request, match.visitor.caller)
      if (transient === this.transient) this.viewport.reveal(transient.hint.cell)
    })
  }

  /** Then shows the move that lost the game, or else the first mistake. */
  askForReview () {
    const { match, transient } = this
    this.#await('review', async () => {
      const { moves } = await call(
        'ReviewGame',
        { gameId: match.game.gameId },
        match.visitor.caller
      )
      this.review = moves
      const telling = losingMove(moves, match.status) ?? mistakesIn(moves).at(0)
      if (telling && transient === this.transient) this.seek(telling.moveNumber)
    })
  }

  startRematch () {
    this.#await('rematch', () => startRematch(this.match))
  }

  /** Resolves once somebody has started one. */
  async lookForRematch () {
    this.rematch = await awaitRematch(this.match)
    changed()
  }

  /**
   * @param {'hint' | 'review' | 'rematch'} name
   * @param {() => Promise<void>} work
   */
  async #await (name, work) {
    const { transient } = this
    transient.refused = transient.tapped = transient.failure = undefined
    this.awaited.add(name)
    changed()
    try {
      await work()
    } catch (error) {
      if (this.match.visitor.caller.signal.aborted) return
      // A hint fails if the game has moved on, which needs no word.
      const shownWith = name === 'hint' ? transient : this.transient
      shownWith.failure = explain(error)
    }
    this.awaited.delete(name)
    changed()
  }
}
