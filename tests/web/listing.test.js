// The list of games, and the standings.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { centreOf, control, gameIdOf, giveKey, link, loses, sees, visit } from './browser.js'
import { KEY_OF_ADA, Server } from './server.js'

const listed = (page, count) =>
  page.waitForFunction(count => document.querySelectorAll('.listing li').length === count, count)

// Game N is between aN and bN.
async function createGames (server, from, to) {
  for (let game = from; game < to; game++) {
    await server.call('CreateGame', { gameId: `g${game}`, players: [`a${game}`, `b${game}`] })
  }
}

const row = (page, game) => page.locator(`a[href="#/game/g${game}"]`)

test('the list and the standings are live, and filters narrow them', async t => {
  const server = await Server.start(t)
  const page = await visit(t, `${server.url}#/games`)
  await sees(page, 'No games here yet.')
  await server.call('CreateGame', {
    gameId: 'a',
    players: ['ada', 'Zoë'],
    labels: { cup: 'a=b & c' }
  })
  await createGames(server, 0, 2)
  await listed(page, 3)
  await server.call('Resign', { gameId: 'a', player: 1 })
  await sees(page, 'O won')
  await page.getByRole('row', { name: 'Zoë 1 1 0 0' }).waitFor()

  for (const [field, value] of [
    ['Player', 'Zoë'],
    ['Label', 'cup=a=b & c']
  ]) {
    await page.getByLabel(field).fill(value)
    await control(page, 'Filter').click()
    await listed(page, 1)
    await page.goBack()
    await listed(page, 3)
  }
  await page.getByLabel('State').selectOption('Won')
  await listed(page, 1)
  await page.getByRole('link', { name: /O won/ }).click()
  await sees(page, 'X resigned.')
})

test('a filter that matches nothing says so, and Escape lifts it', async t => {
  const server = await Server.start(t)
  await createGames(server, 0, 2)
  const page = await visit(t, `${server.url}#/games`)
  for (const name of ['nobody', '张'.repeat(22)]) {
    await page.getByLabel('Player').fill(name)
    await page.keyboard.press('Enter')
    await sees(page, 'No games match these filters.')
    await page.keyboard.press('Escape')
    await listed(page, 2)
  }
})

test("standings drop a deleted game, and keep up under a player's key", async t => {
  const server = await Server.start(t, { keys: true })
  await createGames(server, 0, 1)
  const page = await visit(t, `${server.url}#/games`)
  await giveKey(page, KEY_OF_ADA)
  await sees(page, 'Games count here once they are over')
  await server.call('Resign', { gameId: 'g0', player: 1 })
  await page.getByRole('row', { name: 'b0 1 1 0 0' }).waitFor()
  await server.call('DeleteGame', { gameId: 'g0' })
  await loses(page, 'b0')
})

test('standings go past 100 players, and say where they stop', async t => {
  const server = await Server.start(t)
  const finishGames = async (from, to) => {
    await createGames(server, from, to)
    for (let game = from; game < to; game++) {
      await server.call('Resign', { gameId: `g${game}`, player: 1 })
    }
  }
  await finishGames(0, 60)
  const page = await visit(t, `${server.url}#/games`)
  await sees(page, '120 players')
  assert.equal(await page.locator('tbody tr').count(), 120)
  await finishGames(60, 501)
  await sees(page, 'The best 1,000 players. Find any other under Player.')
})

test('standings keep their order while a name is under the mouse', async t => {
  const server = await Server.start(t)
  const win = async (gameId, player) => {
    await server.call('CreateGame', { gameId, players: ['ada', 'bob'] })
    await server.call('Resign', { gameId, player: 3 - player })
  }
  await win('a', 1)
  const page = await visit(t, `${server.url}#/games`)
  await link(page, 'bob').hover()
  await Promise.all([win('b', 2), win('c', 2)])
  await page.locator('tbody tr').last().getByRole('cell', { name: '2' }).first().waitFor()
  await page.mouse.move(0, 0)
  await page.locator('tbody tr').first().getByText('bob').waitFor()
})

test('older pages lead back to newer ones', async t => {
  const server = await Server.start(t)
  await createGames(server, 0, 60)
  const page = await visit(t, `${server.url}#/games`)
  for (const [way, topGame] of [
    ['Older games', 34],
    ['Older games', 9],
    ['Newer games', 34],
    ['Older games', 9],
    ['Newest', 59]
  ]) {
    await link(page, way).click()
    await row(page, topGame).waitFor()
  }
})

test('rows hold still under the mouse while games start, move and go', async t => {
  const server = await Server.start(t)
  await createGames(server, 0, 25)
  const page = await visit(t, `${server.url}#/games`)
  await page.mouse.move(...(await centreOf(row(page, 22))))
  await page.mouse.down()
  await createGames(server, 25, 55)
  await server.call('DeleteGame', { gameId: 'g24' })
  await server.play('g22', [0, 0])
  await row(page, 22).getByText('O to move').waitFor()
  await row(page, 24).getByText('No longer listed').waitFor()
  await page.mouse.up()
  await sees(page, 'X played a3.')
  assert.equal(gameIdOf(page), 'g22')
})

test('Back returns to the same place in the list, where new games wait to be shown', async t => {
  const server = await Server.start(t)
  await createGames(server, 0, 25)
  const page = await visit(t, `${server.url}#/games`)
  await row(page, 3).scrollIntoViewIfNeeded()
  const place = await row(page, 3).boundingBox()
  await row(page, 3).click()
  await sees(page, '3 in a row wins.')
  await createGames(server, 25, 30)
  await page.goBack()
  await control(page, 'Show new games').waitFor()
  assert.deepEqual(await row(page, 3).boundingBox(), place)
  await control(page, 'Show new games').click()
  await row(page, 29).waitFor()
  assert.equal(await page.evaluate('scrollY'), 0)
})

test('what a match keeps for resuming is not shown', async t => {
  const server = await Server.start(t)
  const labels = { match: 'cup', 'match-id': '7', 'match-settings': 'a', 'match-run': 'b' }
  await server.call('CreateGame', { labels })
  await server.call('CreateGame', { labels: { 'match-tries': 'cup' } })
  const page = await visit(t, `${server.url}#/games`)
  await listed(page, 1)
  assert.deepEqual(await page.locator('.tag').allTextContents(), ['match-id=7', 'match=cup'])
})
