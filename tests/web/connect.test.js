// The gateway, as Connect's own client sees it.

import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { createFileRegistry, fromBinary } from '@bufbuild/protobuf'
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt'
import { Code, createClient } from '@connectrpc/connect'
import { createConnectTransport } from '@connectrpc/connect-web'
import { KEY, Server } from './server.js'

const folder = mkdtempSync(join(tmpdir(), 'tictactoe-'))
execFileSync('protoc', [
  '-I../../proto',
  '-I../../service/grpc/described',
  '--include_imports',
  `-o${folder}/api`,
  'tictactoe/v1/game_service.proto',
  'google/rpc/error_info.proto'
])
const registry = createFileRegistry(
  fromBinary(FileDescriptorSetSchema, readFileSync(`${folder}/api`))
)
rmSync(folder, { recursive: true })

const refusedWith = (code, reason) => error => {
  assert.equal(error.code, code)
  assert.equal(error.findDetails(registry.getMessage('google.rpc.ErrorInfo'))[0].reason, reason)
  return true
}

for (const useBinaryFormat of [false, true]) {
  test(`connect-web plays, watches and reads refusals in ${useBinaryFormat ? 'binary' : 'JSON'}`, async t => {
    const server = await Server.start(t, { keys: true })
    const client = createClient(
      registry.getService('tictactoe.v1.GameService'),
      createConnectTransport({ baseUrl: server.url, useBinaryFormat })
    )
    const options = { headers: { authorization: `Bearer ${KEY}` }, timeoutMs: 60_000 }
    const open = (method, request) => client[method](request, options)[Symbol.asyncIterator]()

    const {
      game: { gameId }
    } = await client.createGame({ players: ['Zoë', 'bob'] }, options)
    const watch = open('watchGame', { gameId })
    await watch.next()
    for (const [index, [row, col]] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
      [0, 2]
    ].entries()) {
      const { status } = await client.move(
        { gameId, row, col, player: (index % 2) + 1, moveNumber: index + 1 },
        options
      )
      assert.equal(status.winner, index === 4 ? 1 : 0)
      assert.deepEqual(
        (await watch.next()).value.moves.map(move => [move.row, move.col]),
        [[row, col]]
      )
    }
    assert.ok((await watch.next()).done)
    assert.deepEqual((await open('watchGames', {}).next()).value.games[0].players, ['Zoë', 'bob'])

    await assert.rejects(
      client.move({ gameId, row: 2, col: 2, player: 2 }, options),
      refusedWith(Code.FailedPrecondition, 'GAME_OVER')
    )
    await assert.rejects(
      client.getGame({ gameId }),
      refusedWith(Code.Unauthenticated, 'BAD_CREDENTIALS')
    )
    await assert.rejects(
      open('watchGame', { gameId, afterMove: 9 }).next(),
      refusedWith(Code.OutOfRange, 'CURSOR_AHEAD')
    )
  })
}
