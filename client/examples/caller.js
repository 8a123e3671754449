// Creates a game, plays it, handles a refusal, and watches to the end.

const { randomUUID } = require('node:crypto')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { promisify } = require('node:util')
const grpc = require('@grpc/grpc-js')
const { loadSync } = require('@grpc/proto-loader')

const includeDirs = [path.join(__dirname, '../../proto'), '/usr/include']
const proto = loadSync('tictactoe/v1/game_service.proto', { includeDirs, defaults: true })
const { GameService } = grpc.loadPackageDefinition(proto).tictactoe.v1
const server = process.env.TICTACTOE_SERVER ?? '127.0.0.1:50051'
const referee = new GameService(server, grpc.credentials.createInsecure())

// Resending is safe here, because the game has an id and each move has a number.
async function call (rpc, request, attempts = 5) {
  try {
    return await promisify(referee[rpc]).call(referee, request, { deadline: Date.now() + 5000 })
  } catch (error) {
    const unknown = [grpc.status.UNAVAILABLE, grpc.status.DEADLINE_EXCEEDED].includes(error.code)
    if (!unknown || attempts === 1) throw error
    return sleep(500).then(() => call(rpc, request, attempts - 1))
  }
}

async function play (gameId) {
  let played = 0
  for (const [row, col] of [[0, 0], [0, 0], [1, 0], [0, 1], [1, 1], [0, 2]]) {
    try {
      const move = { gameId, row, col, player: 1 + played % 2, moveNumber: played + 1 }
      played = (await call('Move', move)).status.moveCount
    } catch (error) {
      if (!error.details?.startsWith('CELL_OCCUPIED:')) throw error
      console.error('that cell is taken')
    }
  }
}

// A watch that breaks, as when the server restarts, goes on after the last move that it saw.
async function watch (gameId, afterMove = 0) {
  try {
    for await (const { moves, status } of referee.WatchGame({ gameId, afterMove })) {
      for (const move of moves) console.log(`move ${move.moveNumber}: ${move.row} ${move.col}`)
      afterMove += moves.length
      if (status.endReason) return console.log(`winner: ${status.winner}`)
    }
  } catch (error) {
    if (error.code !== grpc.status.UNAVAILABLE) throw error
  }
  return sleep(500).then(() => watch(gameId, afterMove))
}

call('CreateGame', { gameId: randomUUID() })
  .then(({ game }) => Promise.all([play(game.gameId), watch(game.gameId)]))
