import { follow } from './follow.js'
import { actionsIn, send } from './outbox.js'
import { Position } from './position.js'
import { botOf, isOver } from './rules.js'

/** @typedef {import('./outbox.js').Action} Action */

/**
 * One game as the server has it, and what one visitor can do in it. Only the stream changes the
 * moves and the status.
 */
export class Match {
  /** @type {PlayedMove[]} */
  moves = []
  /** @type {Offer | undefined} The latest that has been seen since the last move. */
  #lastOffer

  /**
   * @param {Game} game
   * @param {import('./visitor.js').Visitor} visitor
   */
  constructor (game, visitor) {
    this.game = game
    this.visitor = visitor
    this.status = game.status
    this.position = new Position(game.rules, this.moves)

    this.plays = visitor.sidesPlayed.length > 0
    /** 0 for a spectator, and for one who plays both sides. */
    this.ownSide = visitor.sidesPlayed.length === 1 ? visitor.sidesPlayed[0] : 0
    this.againstBot = this.ownSide > 0 && Boolean(botOf(game, 3 - this.ownSide))
    this.betweenFriends = this.ownSide > 0 && !this.againstBot

    this.takesTurns = game.rules.turnOrder !== 'TURN_ORDER_FREE'
    this.openingLength = game.rules.opening?.length ?? 0
    const counts = game.players.length > 0
    this.hasUndo = this.plays && !this.betweenFriends && !(this.againstBot && counts)
    this.hasHints = this.hasUndo && visitor.isAdmin && !visitor.seat.token
    this.hasOffers = this.betweenFriends && this.takesTurns
  }

  get over () {
    return isOver(this.status)
  }

  /**
   * The action whose effect has yet to come back on the stream. The stream may bring it before the
   * answer to the call, or after.
   */
  get pending () {
    if (this.over) return undefined
    return actionsIn(this.game).findLast(({ rpc, moveCount, status: answer, refusal }) => {
      if (refusal) return false
      if (answer) return isOver(answer) || answer.moveCount > this.moves.length
      // Any move since the action is either its effect, or makes it too late. A resignation stands.
      return rpc === 'Resign' || moveCount === this.moves.length
    })
  }

  /** The latest action, unless the game has moved on since. */
  get latestAction () {
    const latest = actionsIn(this.game).at(-1)
    return !this.over && latest?.moveCount === this.moves.length ? latest : undefined
  }

  /** The offer that has been declined since the last move. */
  get declined () {
    if (this.over || this.status.offer || this.pending) return undefined
    // One that was declined before is declined again at once, and never reaches the stream.
    const { rpc, request, status } = this.latestAction ?? {}
    if (rpc === 'Offer' && status && !status.offer) return /** @type {Offer} */ (request)
    return this.#lastOffer // An offer that has closed with no move and no ending was declined.
  }

  /** The opponent's offer, while it awaits this visitor's answer. */
  get offerToAnswer () {
    const { offer } = this.status
    const isAsked = offer && this.visitor.sidesPlayed.includes(3 - offer.player)
    return isAsked && !this.pending ? offer : undefined
  }

  /** The player for whom this visitor acts. For one who plays both sides, whoever is next. */
  get player () {
    // Where the rules leave the turn open, two on this page alternate.
    const byTurns = 3 - (this.position.marks.at(-1)?.player ?? 2)
    return this.ownSide || this.status.nextPlayer || byTurns
  }

  get mayMove () {
    const onTurn = [0, this.player].includes(this.status.nextPlayer)
    return this.plays && onTurn && !this.over && !this.pending
  }

  /** Whether this visitor has played a mark that stands, the opening aside. */
  get hasMarkToTakeBack () {
    const latest = this.position.marks.findLastIndex(mark =>
      this.visitor.sidesPlayed.includes(mark.player)
    )
    return latest >= this.openingLength
  }

  /** Whether this is a host whose friend has yet to move. */
  get awaitsFriend () {
    const firstMoves = this.moves.slice(this.openingLength, this.openingLength + 2)
    const hasMoved = firstMoves.some(move => move.player !== this.ownSide)
    return Boolean(this.visitor.seat.friendToken) && !hasMoved && !this.over
  }

  /**
   * Resolves when the game is over.
   * @param {() => void} onNews
   */
  follow (onNews) {
    const takeIn = (/** @type {Responses['WatchGame']} */ { moves, status }) => {
      this.moves.push(...moves)
      this.position.seek(Infinity)
      this.status = status
      if (status.offer || moves.length > 0) this.#lastOffer = status.offer
      if (this.moves.length >= this.game.status.moveCount || this.over) onNews()
    }
    return follow(this.game, this.moves, takeIn, this.visitor.caller)
  }

  /**
   * Empty if that cell may be played. A slip must not reach the server, where it may lose the game.
   * @param {Cell} aimedAt
   */
  whyNot (aimedAt) {
    if (this.over) return 'The game is over.'
    if (!this.plays) return 'You are watching this game.'
    if (this.pending) return 'The server has yet to answer.'
    if (!this.mayMove) return "It isn't your turn."
    if (this.position.landing(aimedAt)) return ''
    return this.game.rules.gravity ? 'That column is full.' : 'That cell is taken.'
  }

  /** @param {Cell} cell */
  play (cell) {
    this.#send('Move', { ...cell, player: this.player, moveNumber: this.moves.length + 1 })
  }

  /** The bot is asked, as a friend would be. In a game that doesn't count, it agrees at once. */
  undo () {
    if (this.againstBot) this.offer('OFFER_KIND_TAKE_BACK')
    else this.#send('TakeBack', { moveNumber: this.moves.length + 1 })
  }

  /** @param {Offer['kind']} kind */
  offer (kind) {
    this.#send('Offer', { player: this.ownSide, kind, moveCount: this.moves.length })
  }

  /**
   * @param {Offer} offer
   * @param {boolean} accept
   */
  answer ({ player, kind }, accept) {
    this.#send('AnswerOffer', { player: 3 - player, kind, accept, moveCount: this.moves.length })
  }

  resign () {
    this.#send('Resign', { player: this.player })
  }

  /**
   * @param {Action['rpc']} rpc
   * @param {Action['request']} request
   */
  #send (rpc, request) {
    const { gameId, createTime } = this.game
    const { token } = this.visitor.seat
    send({ rpc, request, game: { gameId, createTime }, moveCount: this.moves.length, token })
  }
}
