// Measures boardgame.io, in memory, on the games given as JSON on standard input, with 64 moves in
// flight. To be kind to it, undo is off, the win check looks only around the last move, and one
// socket plays both sides, so that it has only one client to tell of each move.

const { fork } = require('node:child_process')
const { once } = require('node:events')
const { readFileSync } = require('node:fs')

const SIDE = 15
const LANES = 64
const SECONDS = 4
const port = Number(process.argv[2])

function wins (board, row, col) {
  return [[0, 1], [1, 0], [1, 1], [1, -1]].some(([down, right]) => {
    let run = 0
    for (let i = -4; i <= 4 && run < 5; i++) {
      run = board[row + i * down]?.[col + i * right] === board[row][col] ? run + 1 : 0
    }
    return run === 5
  })
}

async function serve () {
  const { INVALID_MOVE } = require('boardgame.io/core')
  const place = ({ G, playerID, events }, row, col) => {
    if (G.board[row][col] !== 0) return INVALID_MOVE
    G.board[row][col] = Number(playerID) + 1
    if (wins(G.board, row, col)) events.endGame({ winner: G.board[row][col] })
  }
  const gomoku = {
    name: 'gomoku',
    disableUndo: true,
    setup: () => ({ board: Array.from({ length: SIDE }, () => Array(SIDE).fill(0)) }),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: { place }
  }
  const server = require('boardgame.io/server').Server({ games: [gomoku], origins: [] })
  await server.run({ port: { port, host: '127.0.0.1' } })
  process.on('message', () => process.send(process.cpuUsage()))
  process.on('disconnect', () => process.exit())
  process.send('ready')
}

async function join (game, index) {
  const { io } = require('socket.io-client')
  const socket = io(`http://127.0.0.1:${port}/gomoku`, { transports: ['websocket'], forceNew: true })
  socket.emit('sync', `m${index}`, '0', undefined, 2)
  await once(socket, 'sync')
  return { ...game, socket, id: `m${index}`, played: 0 }
}

async function move (match) {
  const playerID = String(match.played % 2)
  const payload = { type: 'place', args: match.cells[match.played], playerID }
  match.socket.emit('update', { type: 'MAKE_MOVE', payload }, match.played++, match.id, playerID)
  const [, state] = await once(match.socket, 'update')
  const winner = match.played === match.cells.length ? match.winner : 0
  if (state._stateID !== match.played || (state.ctx.gameover?.winner ?? 0) !== winner) {
    throw new Error('a reply is wrong')
  }
}

async function measure () {
  const env = { ...process.env, NODE_ENV: 'production' }
  const server = fork(__filename, [port], { env, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
  await once(server, 'message')
  const cpuUs = async () => {
    server.send('usage')
    const [{ user, system }] = await once(server, 'message')
    return user + system
  }
  const waiting = []
  for (const game of JSON.parse(readFileSync(0))) waiting.push(await join(game, waiting.length))

  const playFor = async seconds => {
    const requestMs = []
    const [cpuBefore, start] = [await cpuUs(), performance.now()]
    await Promise.all(Array.from({ length: LANES }, async () => {
      while (waiting.length > 0 && performance.now() < start + seconds * 1000) {
        const [match, sent] = [waiting.shift(), performance.now()]
        await move(match)
        requestMs.push(performance.now() - sent)
        if (match.played < match.cells.length) waiting.push(match)
      }
    }))
    const movesPerSecond = 1000 * requestMs.length / (performance.now() - start)
    return { movesPerSecond, cpuUsPerMove: (await cpuUs() - cpuBefore) / requestMs.length, requestMs }
  }
  await playFor(1) // For its compiler to warm up.
  process.stdout.write(JSON.stringify(await playFor(SECONDS)), () => process.exit())
}

process.send ? serve() : measure()
