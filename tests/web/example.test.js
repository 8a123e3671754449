// The example that watches a game with fetch.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { test } from 'node:test'
import { Server } from './server.js'

test('the example resumes a broken watch, and sees each move once', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'g' })
  await server.play('g', [0, 0])
  const example = spawn(process.execPath, ['../../client/examples/watch.js', server.url, 'g'], {
    timeout: 60_000
  })
  const exited = once(example, 'exit')
  const lines = []
  for await (const line of createInterface(example.stdout)) {
    if (lines.push(line) > 1) continue
    await server.kill()
    await server.restart()
    await server.play('g', [1, 1])
    await server.call('Resign', { gameId: 'g', player: 1 })
  }
  assert.deepEqual(lines, ['move 1: 0 0', 'move 2: 1 1', 'winner: 2'])
  assert.deepEqual(await exited, [0, null])
})
