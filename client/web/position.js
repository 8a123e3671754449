/** The board after any number of a game's moves. Stepping costs only the moves stepped over. */
export class Position {
  #rules
  #moves
  #players
  /** @type {PlayedMove[]} The marks that stand, oldest first. */
  marks = []
  /** How many of the moves have been made, take-backs included. */
  step = 0

  /**
   * @param {Rules} rules
   * @param {PlayedMove[]} moves It may grow.
   */
  constructor (rules, moves) {
    this.#rules = rules
    this.#moves = moves
    this.#players = new Uint8Array(rules.rows * rules.cols)
  }

  /** @param {number} step */
  seek (step) {
    while (this.step < Math.min(step, this.#moves.length)) {
      const move = this.#moves[this.step++]
      this.#set(move, !move.takesBack)
    }
    while (this.step > Math.max(step, 0)) {
      const move = this.#moves[--this.step]
      this.#set(move, move.takesBack)
    }
  }

  /**
   * 0 if the cell is free.
   * @param {Cell} cell
   */
  playerAt ({ row, col }) {
    return this.#players[row * this.#rules.cols + col]
  }

  /**
   * Where a mark that is aimed at this cell would land. Nothing if there is no room.
   * @param {Cell} cell
   */
  landing ({ row, col }) {
    if (this.#rules.gravity) {
      row = this.#rules.rows - 1
      while (row > 0 && this.playerAt({ row, col })) row--
    }
    return this.playerAt({ row, col }) ? undefined : { row, col }
  }

  /**
   * @param {PlayedMove} move
   * @param {boolean} stands
   */
  #set (move, stands) {
    this.#players[move.row * this.#rules.cols + move.col] = stands ? move.player : 0
    if (stands) this.marks.push(move)
    else this.marks.pop()
  }
}
