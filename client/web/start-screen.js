import { board } from './board.js'
import { changed, element, find, fromTemplate, keepDrawn, render } from './dom.js'
import { startGame } from './new-game.js'
import { Position } from './position.js'
import { GAMES } from './rules.js'
import { Viewport } from './viewport.js'
import { botName, counted, explain } from './words.js'

/** @typedef {Record<string, string>} Choices The form's fields, by their names. */

const STORED_AS = 'tictactoe-choices'
const LONGEST_NAME_BYTES = 64

/** @type {Record<string, Clock>} */
const CLOCKS = {
  'per-move': { perMove: '30s' },
  blitz: { total: '180s', increment: '2s' },
  rapid: { total: '600s' }
}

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

/** @param {Choices} choices */
function rulesOf ({ game, rows, cols, winLength, gravity, exactLength, clock }) {
  const own = {
    rows: Number(rows),
    cols: Number(cols),
    winLength: Number(winLength),
    gravity: Boolean(gravity),
    exactLength: Boolean(exactLength)
  }
  return {
    ...(GAMES[game]?.rules ?? own),
    turnOrder: 'TURN_ORDER_PLAYER_ONE_FIRST',
    clock: CLOCKS[clock]
  }
}

/** @param {Choices} choices */
function botsOf ({ against, level, side }) {
  const bot = { player: 3 - Number(side), level: `BOT_LEVEL_${level.toUpperCase()}` }
  return against === 'bot' ? [bot] : []
}

/**
 * The user's name and then their opponent's, or none for a game that doesn't count.
 * @param {Choices} choices
 */
function namesOf (choices) {
  const { name, opponent } = choices
  const [bot] = botsOf(choices)
  if (bot) return name ? [name, botName(bot)] : []
  const guest = [name, opponent].includes('Guest') ? 'Visitor' : 'Guest'
  return name || opponent ? [name || guest, opponent || guest] : []
}

/**
 * Empty if the server would take the name.
 * @param {string} name
 */
function whyNotName (name) {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_NAME_BYTES))
  const excess = [...name.slice(read)].length
  return excess ? `That name is too long by ${counted(excess, 'character')}.` : ''
}

/**
 * Empty if nothing is wrong with them.
 * @param {Choices} choices
 */
function whyNotNames (choices) {
  const names = namesOf(choices)
  if (names.length > 0 && names[0] === names[1]) return 'The two players need different names.'
  return names.map(whyNotName).find(Boolean) ?? ''
}

/**
 * What is fair in such a game.
 * @param {Choices} choices
 */
function describeTerms (choices) {
  const counts = namesOf(choices).length > 0
  if (choices.against === 'bot') {
    return counts
      ? 'This game counts in the standings, so it has no hints or undo.'
      : 'Practice, with hints and undo. With your name it counts in the standings, and has neither.'
  }
  const standings = counts
    ? 'It counts in the standings.'
    : 'With a name it counts in the standings.'
  return choices.against === 'friend'
    ? `No hints, and a draw or a take-back needs you both to agree. ${standings}`
    : `You share the board, its hints and its undo. ${standings}`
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
 * @param {Choices} choices
 * @param {AbortSignal} signal
 */
function start (choices, signal) {
  const side = choices.against === 'both' ? 'both' : choices.side
  const names = namesOf(choices)
  const players = side === '2' ? names.toReversed() : names
  return startGame({ rules: rulesOf(choices), players, bots: botsOf(choices) }, { side }, signal)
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
      await start(choices, signal)
    } catch (error) {
      if (signal.aborted) return
      Object.assign(state, { sending: false, failure: explain(error) })
      changed()
    }
  })
}
