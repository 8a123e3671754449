// Watches a game over HTTP with nothing but fetch, and resumes the watch whenever it breaks. That
// happens to every quiet one, since Node's fetch gives up on a response after 300 s of silence.
//
//   node watch.js http://127.0.0.1:8080 GAME_ID

const { setTimeout: sleep } = require('node:timers/promises')

const [server, gameId] = process.argv.slice(2)
const url = new URL('/tictactoe.v1.GameService/WatchGame', server)

/**
 * Yields the messages of one stream. The last is `{}` or `{error}`, unless the stream breaks.
 * @param {number} afterMove
 */
async function * messagesAfter (afterMove) {
  const request = Buffer.from(JSON.stringify({ gameId, afterMove }))
  const frameHeader = Buffer.alloc(5)
  frameHeader.writeUInt32BE(request.length, 1)
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/connect+json' },
      body: Buffer.concat([frameHeader, request])
    })
    let unread = Buffer.alloc(0)
    for await (const chunk of response.body) {
      unread = Buffer.concat([unread, chunk])
      while (unread.length >= 5 && unread.length >= 5 + unread.readUInt32BE(1)) {
        const end = 5 + unread.readUInt32BE(1)
        yield JSON.parse(unread.subarray(5, end).toString())
        unread = unread.subarray(end)
      }
    }
  } catch (error) {
    console.error(`resuming after: ${error.cause?.message ?? error.message}`)
  }
}

async function watch () {
  let seen = 0
  while (true) {
    for await (const { moves = [], status, error } of messagesAfter(seen)) {
      if (error && !['unavailable', 'resource_exhausted'].includes(error.code)) {
        throw new Error(error.message)
      }
      for (const move of moves) console.log(`move ${move.moveNumber}: ${move.row} ${move.col}`)
      seen += moves.length
      if (status && status.state !== 'GAME_STATE_IN_PROGRESS') {
        return console.log(`winner: ${status.winner}`)
      }
    }
    await sleep(1000)
  }
}

watch()
