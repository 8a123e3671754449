// A board with more cells on a side than these is shown a part at a time.
const ALWAYS_WHOLE = 19
const SMALLEST_CELL_PX = 26
const PANNED_CELL_PX = 32

/**
 * @param {number} value
 * @param {number} lowest
 * @param {number} highest
 */
const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest)

/** The part of a board that is on the screen, and the keyboard's place in it. */
export class Viewport {
  #rules
  rows = 0
  cols = 0
  top = 0
  left = 0
  /** @type {Cell} Always within the viewport. */
  cursor

  /**
   * It is empty until `fit` is called.
   * @param {Rules} rules
   */
  constructor (rules) {
    this.#rules = rules
    this.cursor = { row: rules.gravity ? rules.rows - 1 : rules.rows >> 1, col: rules.cols >> 1 }
  }

  get partial () {
    return this.rows < this.#rules.rows || this.cols < this.#rules.cols
  }

  /**
   * Takes as many cells as suit that room, in pixels.
   * @param {number} width
   * @param {number} height
   */
  fit (width, height) {
    const span = (/** @type {number} */ cells, /** @type {number} */ pixels) =>
      cells <= Math.max(ALWAYS_WHOLE, pixels / SMALLEST_CELL_PX)
        ? cells
        : Math.max(5, Math.floor(pixels / PANNED_CELL_PX))
    const [rows, cols] = [span(this.#rules.rows, height), span(this.#rules.cols, width)]
    if (rows === this.rows && cols === this.cols) return
    Object.assign(this, { rows, cols })
    this.centreOn(this.cursor)
  }

  /** @param {Cell} cell */
  shows ({ row, col }) {
    return (
      row >= this.top &&
      row < this.top + this.rows &&
      col >= this.left &&
      col < this.left + this.cols
    )
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  pan (down, right) {
    this.top = clamp(this.top + down, 0, this.#rules.rows - this.rows)
    this.left = clamp(this.left + right, 0, this.#rules.cols - this.cols)
    this.cursor = this.#nearest(this.cursor)
  }

  /** @param {Cell} cell */
  centreOn (cell) {
    this.cursor = cell
    this.pan(cell.row - (this.rows >> 1) - this.top, cell.col - (this.cols >> 1) - this.left)
  }

  /** @param {Cell} cell */
  reveal (cell) {
    if (!this.shows(cell)) this.centreOn(cell)
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  moveCursor (down, right) {
    this.cursor = { row: this.cursor.row + down, col: this.cursor.col + right }
    const nearest = this.#nearest(this.cursor)
    this.pan(this.cursor.row - nearest.row, this.cursor.col - nearest.col)
  }

  /** @param {Cell} cell */
  #nearest ({ row, col }) {
    return {
      row: clamp(row, this.top, this.top + this.rows - 1),
      col: clamp(col, this.left, this.left + this.cols - 1)
    }
  }
}
