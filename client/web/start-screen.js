import { board } from './board.js'
import { describeTerms, startChosenGame, whyNotNames } from './choices.js'
import { changed, element, find, fromTemplate, keepDrawn, render } from './dom.js'
import { Position } from './position.js'
import { GAMES } from './rules.js'
import { Viewport } from './viewport.js'
import { explain } from './words.js'

/** @typedef {import('./choices.js').Choices} Choices */

const STORED_AS = 'tictactoe-choices'

/** @type {Record<string, [Rules, string]>} Each tile's small board, and its moves as row and column. */
const PICTURES = {
  tictactoe: [GAMES.tictactoe.rules, '11 00 02 20 10'],
  'connect-four': [{ rows: 4, cols: 4, winLength: 4, gravity: true }, '31 32 21 30 22 11 33'],
  gomoku: [{ rows: 6, cols: 6, winLength: 5 }, '22 23 33 32 11 44 14 41'],
  renju: [{ rows: 6, cols: 6, winLength: 5 }, '22 13 23 31 34 11 44'],
  own: [{ rows: 5, cols: 5, winLength: 4 }, '22 12 13 31 33 11 04']
}

/** @param {string} game */
function picture (game) {
  const [rules, cells] = PICTURES[game]
  const moves = cells.split(' ').map(([row, col], index) => ({
    row: Number(row),
    col: Number(col),
    player: (index % 2) + 1,
    moveNumber: index + 1,
    takesBack: false
  }))
  const position = new Position(rules, moves)
  position.seek(Infinity)
  const viewport = new Viewport(rules)
  viewport.fit(Infinity, Infinity)
  return board({ rules, position, viewport })
}

/** @param {HTMLInputElement} input */
const isTickable = ({ type }) => type === 'radio' || type === 'checkbox'

/**
 * Those that don't apply just now are among them, so that they are remembered.
 * @param {HTMLFormElement} form
 * @returns {Choices}
 */
function choicesOf (form) {
  const chosen = [...form.querySelectorAll('input')].filter(
    input => !isTickable(input) || input.checked
  )
  return Object.fromEntries(chosen.map(({ name, value }) => [name, value.trim()]))
}

/**
 * @param {HTMLFormElement} form
 * @param {{ sending: boolean, failure: string }} state
 */
function draw (form, { sending, failure }) {
  const choices = choicesOf(form)
  const { game, against } = choices
  const applies = {
    own: game === 'own',
    levels: against === 'bot',
    sides: against !== 'both',
    opponent: against !== 'bot'
  }
  for (const [name, shown] of Object.entries(applies)) {
    find(form, `[name=${name}]`, HTMLElement).toggleAttribute('disabled', !shown)
  }
  const terms = element('small', {}, describeTerms(choices))
  render(find(form, '.go', HTMLElement), [
    element(
      'p',
      { role: 'status' },
      failure ? element('span', { class: 'notice' }, failure) : terms
    ),
    element(
      'button',
      { class: 'primary', 'aria-disabled': sending && 'true' },
      sending ? 'Starting…' : 'Play'
    )
  ])
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export function showStart (main, signal) {
  main.replaceChildren(fromTemplate('start'))
  document.title = 'Start a game · tictactoe'
  const form = find(main, 'form', HTMLFormElement)
  /** @type {Choices} */
  const lastTime = JSON.parse(localStorage.getItem(STORED_AS) ?? '{}')
  for (const input of form.querySelectorAll('input')) {
    if (isTickable(input)) input.checked ||= lastTime[input.name] === input.value
    else input.value = lastTime[input.name] ?? input.value
  }
  for (const game of Object.keys(PICTURES)) {
    render(find(form, `[value=${game}] + .picture`, HTMLElement), [picture(game)])
  }

  const state = { sending: false, failure: '' }
  keepDrawn(() => draw(form, state), signal)
  form.addEventListener('input', () => {
    localStorage.setItem(STORED_AS, JSON.stringify(choicesOf(form)))
    state.failure = ''
    changed()
  })
  form.addEventListener('submit', async event => {
    event.preventDefault()
    if (state.sending) return
    const choices = choicesOf(form)
    state.failure = whyNotNames(choices)
    state.sending = !state.failure
    changed()
    if (!state.sending) return
    try {
      await startChosenGame(choices, signal)
    } catch (error) {
      if (signal.aborted) return
      Object.assign(state, { sending: false, failure: explain(error) })
      changed()
    }
  })
}
