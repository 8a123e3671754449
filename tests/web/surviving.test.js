import assert from 'node:assert/strict'
import { test } from 'node:test'
import {
  cell,
  control,
  gameIdOf,
  link,
  loses,
  play,
  resign,
  sees,
  start,
  visit,
  visitWithoutStorage
} from './browser.js'
import { Server } from './server.js'

async function gameAtOneScreen (t) {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await start(page, 'Someone here')
  await play(page, 'a1')
  const board = async () =>
    (await server.call('GetGame', { gameId: gameIdOf(page) })).board.join(' ')
  return { server, page, board }
}

test('a move made while the server is down is played once it is back', async t => {
  const { server, page, board } = await gameAtOneScreen(t)
  await server.kill()
  await sees(page, 'Offline.')
  await cell(page, 'b2').click()
  await server.restart()
  await cell(page, 'b2, O').waitFor()
  await page.getByText('Offline.').waitFor({ state: 'hidden' })
  await play(page, 'c3')
  assert.equal(await board(), '..X .O. X..')
})

test('a move or an undo whose answer is lost is not doubled', async t => {
  const { server, page, board } = await gameAtOneScreen(t)
  const loseOneAnswer = async rpc => {
    await page.route(`**/${rpc}`, route => route.fetch().then(() => route.abort()), { times: 1 })
    return { retried: page.waitForResponse(`**/${rpc}`) }
  }
  const move = await loseOneAnswer('Move')
  await play(page, 'b2')
  assert.ok((await move.retried).ok())
  const undo = await loseOneAnswer('TakeBack')
  await page.getByText('Undo').click()
  assert.ok((await undo.retried).ok())
  assert.equal(await board(), '... ... X..')
  assert.equal((await server.call('ListMoves', { gameId: gameIdOf(page) })).moves.length, 3)
})

test('a move that has not got through outlives a reload and the back button', async t => {
  const { page, board } = await gameAtOneScreen(t)
  await page.route('**/Move', route => route.abort())
  await cell(page, 'b2').click()
  await page.reload()
  await cell(page, 'a1, X').waitFor()
  await page.goBack()
  await sees(page, 'Start a game')
  await page.unroute('**/Move')
  await page.goForward()
  await cell(page, 'b2, O').waitFor()
  assert.equal(await board(), '... .O. X..')
})

test('a resignation in an outage shows that it waits, and outlives a reload', async t => {
  const { server, page } = await gameAtOneScreen(t)
  await page.route('**/Resign', route => route.abort())
  await resign(page)
  for (const step of ['before', 'after']) {
    await sees(page, 'Sending your resignation…')
    await sees(page, 'Offline. Keep this tab open, and your resignation will be sent.')
    if (step === 'before') await page.reload()
  }
  assert.equal((await server.game(gameIdOf(page))).status.winner, 0)
  await page.unroute('**/Resign')
  await sees(page, 'O resigned.')
  await loses(page, 'Offline.')
})

test('a waiting move is sent from another screen', async t => {
  const { server, page } = await gameAtOneScreen(t)
  await server.kill()
  await cell(page, 'b2').click()
  await link(page, 'Games').click()
  await sees(page, 'your move will be sent')
  await server.restart()
  await sees(page, '2 moves')
})

test('a waiting move that comes too late is said to be refused', async t => {
  const { server, page } = await gameAtOneScreen(t)
  const gameId = gameIdOf(page)
  await page.route('**/Move', route => route.abort())
  await cell(page, 'b2').click()
  await link(page, 'Games').click()
  await server.play(gameId, [0, 0])
  await page.unroute('**/Move')
  await sees(page, 'Your waiting move was refused. Another move got there first.')
  await link(page, 'New game').click()
  await loses(page, 'was refused')
})

test('a waiting move never reaches a new game that has taken its id', async t => {
  const { server, page, board } = await gameAtOneScreen(t)
  const gameId = gameIdOf(page)
  await page.route('**/{Move,GetGame}', route => route.abort())
  await cell(page, 'b2').click()
  await sees(page, 'your move will be sent')
  await server.call('DeleteGame', { gameId })
  await server.call('CreateGame', { gameId })
  await server.play(gameId, [0, 0])
  await page.unrouteAll()
  await sees(page, 'Your waiting move was refused. This game has been deleted')
  assert.equal(await board(), 'X.. ... ...')
})

test('a frozen server is reported, and a move made meanwhile is played once', async t => {
  const { server, page, board } = await gameAtOneScreen(t)
  server.freeze()
  await sees(page, 'Offline. The page keeps trying.')
  await cell(page, 'b2').click()
  await sees(page, 'your move will be sent')
  server.thaw()
  await cell(page, 'b2, O').waitFor()
  await loses(page, 'Offline.')
  assert.equal(await board(), '... .O. X..')
})

for (const [before, after] of [
  [0, 1],
  [1, 2],
  [3, 0]
]) {
  test(`a tab that polls tells a game of ${before} moves from a new one of ${after} with its id`, async t => {
    const server = await Server.start(t)
    const cells = [
      [0, 0],
      [1, 1],
      [2, 2]
    ]
    await server.call('CreateGame', { gameId: 'g' })
    await server.play('g', ...cells.slice(0, before))
    const page = await visit(t, `${server.url}#/game/g`)
    await control(page, 'Latest move').waitFor()
    // Three other tabs say that they have been used, and the game is replaced between two polls.
    let hold
    const held = new Promise(resolve => (hold = resolve))
    await page.route('**/WatchGame', route => hold(route), { times: 1 })
    await page.evaluate(() => {
      for (const tab of [1, 2, 3]) new BroadcastChannel('tictactoe-tabs').postMessage(tab)
    })
    const route = await held
    await server.call('DeleteGame', { gameId: 'g' })
    await server.call('CreateGame', { gameId: 'g' })
    await server.play('g', ...cells.slice(0, after))
    await route.continue()
    await sees(page, 'This game has been deleted')
  })
}

test("a move is sent again after a proxy's refusal", async t => {
  const page = await visit(t, (await Server.start(t)).url)
  await start(page)
  await page.route('**/Move', route => route.fulfill({ status: 429 }), { times: 1 })
  await play(page, 'b2')
  await sees(page, /O played/)
})

test('a link to no game says so', async t => {
  const server = await Server.start(t)
  for (const id of ['absent', 'no such id', '']) {
    await sees(
      await visit(t, `${server.url}#/game/${id}`),
      'This game has been deleted, or the link is wrong.'
    )
  }
})

test('eight tabs all follow their games and play', async t => {
  const server = await Server.start(t)
  const context = (await visit(t, `${server.url}#/games`)).context()
  const tabs = []
  for (const gameId of 'abcdefgh') {
    await server.call('CreateGame', { gameId })
    const page = await context.newPage()
    await page.goto(`${server.url}#/game/${gameId}?side=2`)
    await sees(page, 'Your turn')
    tabs.push(page)
  }
  for (const page of tabs) await server.play(gameIdOf(page), [0, 0])
  for (const page of tabs) await cell(page, 'a3, X').waitFor()
  for (const page of tabs) await play(page, 'b2')
  await context.pages()[0].getByText('2 moves').nth(7).waitFor()
})

test('a browser that forbids storage is told what to allow', async t => {
  const page = await visitWithoutStorage(t, (await Server.start(t)).url)
  await sees(page, 'Allow cookies and site data')
  assert.equal(await page.getByRole('link', { name: 'Start a game' }).count(), 0)
})
