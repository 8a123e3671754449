import { actions } from './actions.js'
import { call, isRefusal, Refusal } from './api.js'
import { listenToBoard } from './board-input.js'
import { Board, sameCell } from './board.js'
import { element, setText, tags } from './dom.js'
import { headline } from './headline.js'
import { withKey } from './keys.js'
import { link } from './links.js'
import { Match } from './match.js'
import { MoveList } from './move-list.js'
import { overview } from './overview.js'
import { playerCard } from './players.js'
import { Position } from './position.js'
import { rightsIn } from './rights.js'
import { gameName, notationOf } from './rules.js'
import { shareLinks } from './share.js'
import { describeClock } from './words.js'

// What the rest of the screen takes, in pixels. screens.css lays it out.
const MARGINS_PX = { across: 48, down: 120 }
const WIDEST_BOARD_PX = 760

/** @param {Match} match */
function aboutGame ({ game: { rules, labels }, seat }) {
  const linkFor = seat.token ? undefined : (/** @type {string} */ label) => link('games', { label })
  const terms = [
    gameName(rules),
    describeClock(rules),
    rules.illegalMoveLoses && 'an illegal move loses'
  ]
  return element('p', {}, terms.filter(Boolean).join(' · '), ...tags(labels, linkFor))
}

/** One game's board and all that goes with it, at the latest move or an earlier one. */
class GameView {
  #match
  #position
  #board
  #moveList
  #headline
  #actions
  #notice = element('p', { class: 'notice', role: 'alert' })
  /** How many moves are shown. At Infinity, the board keeps up with the game. */
  #step = Infinity
  /** @type {Cell | undefined} */
  #aimedAt
  /** @type {Cell | undefined} Set by the first of the two taps that a small cell takes. */
  #tapped
  /** @type {Cell | undefined} */
  #hintShown
  #invitation

  /** @param {Match} match */
  constructor (match) {
    const { rules } = match.game
    const { signal } = match.caller
    this.#match = match
    this.#position = new Position(rules, match.moves)
    this.#board = new Board(rules, { position: this.#position })
    this.#moveList = new MoveList(rules, match.moves, step => this.#seek(step), signal)
    this.#headline = headline(match)
    this.#actions = actions(match)
    const { invitation, forSpectators } = shareLinks(match)
    this.#invitation = invitation
    this.element = element(
      'div',
      { class: 'game' },
      element('div', { class: 'players' }, playerCard(match, 1), playerCard(match, 2)),
      this.#headline.element,
      element('div', { class: 'stage' }, this.#board.element),
      element(
        'div',
        { class: 'panel' },
        this.#notice,
        invitation ?? '',
        this.#actions.element,
        overview(rules, this.#board, this.#position),
        this.#moveList.element,
        element('div', { class: 'card about' }, aboutGame(match), forSpectators ?? '')
      )
    )

    listenToBoard(
      this.#board,
      cell => this.#aim(cell),
      (cell, unsure) => this.#press(cell, unsure)
    )
    const fit = () =>
      this.#board.fit(
        Math.min(innerWidth - MARGINS_PX.across, innerHeight - MARGINS_PX.down, WIDEST_BOARD_PX)
      )
    addEventListener('resize', fit, { signal })
    fit()
  }

  /** @param {boolean} asked Whether the user chose what is to be shown. */
  draw (asked) {
    const match = this.#match
    const position = this.#position
    const { viewport } = this.#board
    const before = position.step
    const previous = position.marks.at(-1)
    position.seek(this.#step)
    const latest = position.marks.at(-1)
    const live = position.step === match.moves.length
    const stepped = position.step !== before
    if (stepped) this.#tapped = this.#aimedAt = undefined

    // The board never shifts under one who may be about to play, nor under one who has looked away.
    const follows = asked || (!match.plays && (!previous || viewport.shows(previous)))
    const sought = (match.hint !== this.#hintShown && match.hint) || (stepped && follows && latest)
    this.#hintShown = match.hint
    if (sought && !viewport.shows(sought)) viewport.centreOn(sought)
    if (stepped && latest && !viewport.shows(latest)) { match.notice = 'That move is out of view. Last move goes to it.' }
    const friendHasMoved = match.moves.slice(0, 2).some(move => move.player !== match.side)
    if (this.#invitation) this.#invitation.hidden = match.over || friendHasMoved

    this.#drawBoard()
    if (latest?.moveNumber === before + 1) this.#board.animate(latest)
    this.#moveList.draw(position.step)
    this.#headline.update(position.step)
    this.#actions.update()
    setText(this.#notice, match.notice)
    this.element.classList.toggle('my-turn', live && match.mover > 0)
  }

  #drawBoard () {
    const { status, moves, hint, pending, mover } = this.#match
    const position = this.#position
    const aim = this.#aimedAt && mover ? position.landing(this.#aimedAt) : undefined
    const ghost = pending?.mark ?? (aim && { ...aim, player: mover })
    this.#board.draw(
      position.step < moves.length
        ? { position }
        : { position, line: status.winningLine, hint, ghost }
    )
  }

  /** @param {number} step */
  #seek (step) {
    this.#step = step < this.#match.moves.length ? Math.max(step, 0) : Infinity
    this.draw(true)
  }

  /** @param {Cell | undefined} cell */
  #aim (cell) {
    this.#aimedAt = cell
    this.#tapped = undefined
    this.#drawBoard()
  }

  /**
   * @param {Cell} cell
   * @param {boolean} unsure
   */
  #press (cell, unsure) {
    const match = this.#match
    if (this.#step !== Infinity) return this.#seek(Infinity)
    const landing = match.whyNot(cell) ? undefined : match.position.landing(cell)
    this.#tapped = this.#aimedAt = unsure && !sameCell(landing, this.#tapped) ? landing : undefined
    if (this.#tapped) { match.tell(`Tap again to play ${notationOf(match.game.rules).cell(this.#tapped)}.`) } else match.play(cell)
  }
}

/**
 * Resolves once the whole of a finished game is shown.
 * @param {HTMLElement} main
 * @param {string} gameId
 * @param {import('./links.js').Seat} seat
 * @param {AbortSignal} signal
 */
export async function showGame (main, gameId, seat, signal) {
  /** @param {import('./api.js').Caller} caller */
  async function watch (caller) {
    const { game } = await call('GetGame', { gameId }, caller)
    const match = new Match(game, seat, caller, await rightsIn(gameId, seat, caller))
    const view = new GameView(match)
    match.onChange = () => {
      const first = !view.element.isConnected
      if (first && match.moves.length < game.status.moveCount) return
      if (first) main.replaceChildren(view.element)
      view.draw(first)
    }
    await match.follow()
  }

  main.replaceChildren(element('p', { class: 'empty' }, 'Loading…'))
  try {
    await (seat.token ? watch({ secret: seat.token, signal }) : withKey(watch, signal))
  } catch (error) {
    // The server has been restored to an earlier state, so the screen starts again.
    if (isRefusal(error, 'CURSOR_AHEAD')) return location.reload()
    if (isRefusal(error, 'NOT_ALLOWED')) {
      throw new Refusal({
        code: 'not_found',
        message: "This game has been deleted, or your key isn't for it"
      })
    }
    // A token is told no more than that it opens nothing.
    const gone =
      isRefusal(error, 'INVALID_REQUEST') || (seat.token && isRefusal(error, 'BAD_CREDENTIALS'))
    throw gone ? new Refusal({ code: 'not_found', message: 'GAME_NOT_FOUND: ' }) : error
  }
}
