import { Board } from './board.js'
import { find, fromTemplate, setAttributes, setEnabled } from './dom.js'
import { startGame } from './new-game.js'
import { Position } from './position.js'
import { GAMES } from './rules.js'
import { explain } from './words.js'

const STORED_AS = 'tictactoe-choices'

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
  const board = new Board(rules, { position })
  board.fit(Infinity)
  return setAttributes(board.element, { inert: true, 'aria-hidden': 'true' })
}

/** @param {HTMLFormElement} form */
function choicesOf (form) {
  return Object.fromEntries(
    [...new FormData(form)].map(([name, value]) => [name, String(value).trim()])
  )
}

/** @param {Record<string, string>} choices */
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
    clock: CLOCKS[clock] && { ...CLOCKS[clock], untimedFirstMove: true }
  }
}

/** @param {Record<string, string>} choices */
function playersOf ({ name, opponent, level, side }) {
  if (!name && !opponent) return []
  const guest = [name, opponent].includes('Guest') ? 'Visitor' : 'Guest'
  const players = [name || guest, level ? `Bot (${level})` : opponent || guest]
  return side === '2' ? players.reverse() : players
}

/** @param {Record<string, string>} choices */
function botsOf ({ level, side }) {
  return level ? [{ player: 3 - Number(side), level: `BOT_LEVEL_${level.toUpperCase()}` }] : []
}

/**
 * Shows only the fields that apply. The others are disabled too, which leaves them out of the choices.
 * @param {HTMLFormElement} form
 */
function showWhatApplies (form) {
  const { game, against } = choicesOf(form)
  const applies = {
    own: game === 'own',
    levels: against === 'bot',
    sides: against !== 'both',
    opponent: against !== 'bot'
  }
  for (const [name, shown] of Object.entries(applies)) {
    find(form, `[name=${name}]`, HTMLElement).toggleAttribute('disabled', !shown)
  }
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export function showStart (main, signal) {
  main.replaceChildren(fromTemplate('start'))
  document.title = 'Start a game · tictactoe'
  const form = find(main, 'form', HTMLFormElement)
  const play = find(form, '.go button', HTMLButtonElement)
  const notice = find(form, '.notice', HTMLElement)
  /** @type {Record<string, string>} */
  const lastTime = JSON.parse(localStorage.getItem(STORED_AS) ?? '{}')
  for (const input of form.querySelectorAll('input')) {
    if (input.name === 'game') input.after(picture(input.value))
    if (input.type === 'radio' || input.type === 'checkbox') {
      input.checked ||= lastTime[input.name] === input.value
    } else input.value = lastTime[input.name] ?? input.value
  }
  showWhatApplies(form)
  form.addEventListener('change', () => showWhatApplies(form))

  form.addEventListener('submit', async event => {
    event.preventDefault()
    const choices = choicesOf(form)
    localStorage.setItem(STORED_AS, JSON.stringify(choices))
    if (play.ariaDisabled === 'true') return
    setEnabled(play, false)
    notice.textContent = ''
    try {
      await startGame(
        { rules: rulesOf(choices), players: playersOf(choices), bots: botsOf(choices) },
        { side: choices.side ?? 'both' },
        signal
      )
    } catch (error) {
      if (!signal.aborted) notice.textContent = explain(error)
      setEnabled(play, true)
    }
  })
}
