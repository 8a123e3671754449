// Playing by keyboard, by finger, in Firefox and on a huge board.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import {
  cell,
  centreOf,
  control,
  isInSight,
  loses,
  PHONE,
  play,
  resign,
  sees,
  start,
  visit,
  visitInFirefox
} from './browser.js'
import { Server } from './server.js'

test('a game is started and played by the keyboard alone', async t => {
  const page = await visit(t, (await Server.start(t)).url)
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await sees(page, 'Start a game')
  await press('Tab', 'Tab', 'Tab', 'Tab', 'ArrowRight', 'Tab', 'ArrowLeft', 'Enter')
  await sees(page, 'Red to move')
  await press('Tab', 'Enter')
  await page.getByRole('status').getByText('Red played d1.').waitFor()
  await press('ArrowUp', 'Home', 'ArrowRight', 'Space')
  await page.getByRole('status').getByText('Yellow played b1.').waitFor()
})

test('the arrows reach the board after Play and after Rematch, and a second Enter plays nothing', async t => {
  const page = await visit(t, (await Server.start(t)).url)
  await start(page, 'Someone here')
  for (const game of ['first', 'rematch']) {
    await sees(page, 'X to move')
    for (const key of ['Enter', 'ArrowUp', 'Enter']) await page.keyboard.press(key)
    await sees(page, 'X played b3.')
    assert.equal(await cell(page, '.., empty').count(), 8, game)
    await resign(page)
    await control(page, 'Rematch').click()
  }
})

test('a second tap plays while a mouse rests on the board', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'g', rules: { rows: 19, winLength: 5 } })
  const page = await visit(t, `${server.url}#/game/g?side=both`, { ...PHONE, isMobile: false })
  await cell(page, 'c3').hover()
  await cell(page, 'k10').tap()
  await sees(page, 'Tap again to play k10.')
  await page.mouse.move(...(await centreOf(cell(page, 'c4'))))
  await cell(page, 'k10').tap()
  await cell(page, 'k10, Black').waitFor()
})

test('a host in Firefox plays a friend, grants a take-back, wins and reviews the game', async t => {
  const host = await visitInFirefox(t, (await Server.start(t)).url)
  await start(host, 'Connect Four', 'A friend', '10 min')
  const friend = await visit(t, await host.getByLabel('Send this link').inputValue())
  await play(host, 'c1')
  await play(friend, 'g1')
  await control(friend, 'Take back').click()
  await control(host, 'Accept').click()
  for (const row of [1, 2, 3]) {
    await play(friend, `a${row}`)
    await play(host, `c${row + 1}`)
  }
  await sees(host, 'You won')
  await control(host, 'Review').click()
  await sees(host, 'All of it is proved.')
  await cell(host, '.., empty, better move').waitFor()
  assert.ok(await isInSight(host.getByRole('grid')))
})

test('a finger aims at a small cell before it plays it', async t => {
  const page = await visit(t, (await Server.start(t)).url, PHONE)
  await start(page, 'Gomoku', 'Someone here')
  await cell(page, 'h7').tap()
  await cell(page, 'h8').tap()
  await sees(page, 'Tap again to play h8.')
  await cell(page, 'h8').tap()
  await cell(page, 'h8, Black').waitFor()
  await cell(page, 'h7, empty').waitFor()
  await loses(page, 'Tap again')
})

test('a 1,000x1,000 game is read and played', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'g', rules: { rows: 1000, winLength: 5 } })
  await server.play('g', [3, 997])
  const page = await visit(t, `${server.url}#/game/g?side=2`)
  await cell(page, '3, 997, Black, last move').waitFor()
  await page.getByLabel('Go to a cell').fill('999, 0')
  await control(page, 'Go').click()
  await play(page, '999, 0')
  await server.play('g', [500, 500])
  await sees(page, 'That move is out of view.')
  await cell(page, '999, 0').waitFor()
  await control(page, 'Last move').click()
  await loses(page, 'That move is out of view.')
  const centre = await cell(page, '500, 500, Black').boundingBox()

  await page.mouse.move(centre.x + 5, centre.y + 5)
  await page.mouse.down()
  await page.mouse.move(centre.x + 5 + 4.5 * centre.width, centre.y + 5, { steps: 5 })
  await page.mouse.up()
  assert.equal(
    Math.round(((await cell(page, '500, 500').boundingBox()).x - centre.x) / centre.width),
    4
  )
  await play(page, '500, 499')
  assert.equal((await server.call('ListMoves', { gameId: 'g' })).moves.length, 4)
})

test("a big board's map shows a mark and the view in its very corner", async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'g', rules: { rows: 1000, winLength: 5 } })
  const page = await visit(t, `${server.url}#/game/g?side=2`)
  const { x, y } = await page.locator('.map').boundingBox()
  const corner = async () =>
    (await page.screenshot({ clip: { x, y, width: 6, height: 6 } })).toString('base64')
  const bare = await corner()
  await server.play('g', [0, 0])
  await sees(page, 'That move is out of view.')
  const marked = await corner()
  await control(page, 'Show it').click()
  await cell(page, '0, 0, Black').waitFor()
  assert.equal(new Set([bare, marked, await corner()]).size, 3)
})
