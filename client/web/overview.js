import { button, element } from './dom.js'
import { notationOf } from './rules.js'

const MAP_PX = 200
// More would take a noticeable time, and would hardly change the picture.
const MOST_MARKS_DRAWN = 20_000

/**
 * For a board that doesn't fit the screen: a map of it, and ways to get about. It hides otherwise.
 * @param {Rules} rules
 * @param {import('./board.js').Board} board
 * @param {import('./position.js').Position} position
 */
export function overview (rules, board, position) {
  const { viewport } = board
  const notation = notationOf(rules)
  const map = element('canvas', { width: MAP_PX, height: MAP_PX, 'aria-hidden': 'true' })
  const place = element('input', { required: true, placeholder: notation.cell(viewport.cursor) })

  /** @param {Cell} cell */
  function goTo (cell) {
    viewport.centreOn(cell)
    board.draw()
    board.buttonOf(viewport.cursor).focus()
  }

  const form = element(
    'form',
    {},
    element('label', {}, 'Go to a cell', place),
    element(
      'div',
      { class: 'buttons' },
      element('button', {}, 'Go'),
      button('Last move', () => goTo(position.marks.at(-1) ?? viewport.cursor))
    )
  )
  place.addEventListener('input', () =>
    place.setCustomValidity(
      notation.parse(place.value) ? '' : `Name a cell of this board, such as ${place.placeholder}`
    )
  )
  form.addEventListener('submit', event => {
    event.preventDefault()
    goTo(notation.parse(place.value) ?? viewport.cursor)
  })
  map.addEventListener('click', ({ offsetX, offsetY }) =>
    goTo({
      row: Math.floor((offsetY / map.clientHeight) * rules.rows),
      col: Math.floor((offsetX / map.clientWidth) * rules.cols)
    })
  )

  const section = element(
    'section',
    { class: 'card overview', 'aria-label': 'The whole board' },
    map,
    form
  )
  board.onDraw = () => {
    section.hidden = !viewport.partial
    const context = map.getContext('2d')
    if (section.hidden || !context) return
    const [across, down] = [MAP_PX / rules.cols, MAP_PX / rules.rows]
    context.clearRect(0, 0, MAP_PX, MAP_PX)
    context.fillStyle = context.strokeStyle = getComputedStyle(map).color
    const every = Math.ceil(position.marks.length / MOST_MARKS_DRAWN)
    for (let index = 0; index < position.marks.length; index += every) {
      const { row, col } = position.marks[index]
      context.fillRect(col * across - 1, row * down - 1, across + 2, down + 2)
    }
    context.lineWidth = 2
    context.strokeRect(
      viewport.left * across - 3,
      viewport.top * down - 3,
      viewport.cols * across + 6,
      viewport.rows * down + 6
    )
  }
  return section
}
