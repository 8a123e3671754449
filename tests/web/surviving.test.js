import assert from 'node:assert/strict'
import { test } from 'node:test'
import { cell, gameIdOf, play, sees, start, visit, visitWithoutStorage } from './browser.js'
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

test('the bot replies with the tab closed, and the game goes on in another browser', async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await start(page, 'Second')
  await sees(page, 'Your turn')
  const [address, gameId] = [page.url(), gameIdOf(page)]
  assert.doesNotMatch(address, /bot=/)
  await page.close()
  const { board } = await server.call('GetGame', { gameId })
  const free = board.join('').indexOf('.')
  await server.call('Move', { gameId, row: Math.floor(free / 3), col: free % 3, player: 2 })
  const { game } = await server.call('AwaitTurn', { gameId, player: 2 })
  assert.equal(game.status.moveCount, 3)
  const elsewhere = await visit(t, address)
  await sees(elsewhere, 'Your turn')
  assert.equal(await cell(elsewhere, '.., empty').count(), 6)
})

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
