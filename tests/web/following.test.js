import assert from 'node:assert/strict'
import { test } from 'node:test'
import { cell, control, sees, visit } from './browser.js'
import { Server } from './server.js'

const MARKUP = '<img src=x onerror=alert(1)>&amp;'
const listed = (page, count) =>
  page.waitForFunction(count => document.querySelectorAll('.listing li').length === count, count)

test('the list and the standings are live, and filters narrow them', async t => {
  const server = await Server.start(t)
  const page = await visit(t, `${server.url}#/games`)
  await sees(page, 'No games here yet.')
  await server.call('CreateGame', {
    gameId: 'a',
    players: ['ada', 'Zoë'],
    labels: { cup: 'a=b & c' }
  })
  for (let game = 0; game < 26; game++) await server.call('CreateGame', { players: ['bob', 'cy'] })
  await page.getByRole('link', { name: 'Older games' }).click()
  await listed(page, 2)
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
    await listed(page, 2)
  }
  await page.getByLabel('State').selectOption('Won')
  await listed(page, 1)
  await page.getByRole('link', { name: /O won/ }).click()
  await sees(page, 'X resigned.')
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

test('a game can be stepped through while it goes on', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'g' })
  await server.play('g', [0, 0], [1, 1])
  await server.call('TakeBack', { gameId: 'g' })
  const page = await visit(t, `${server.url}#/game/g`)
  await control(page, 'Previous move').click()
  await cell(page, 'b2, O, last move').waitFor()
  await server.play('g', [2, 2])
  await sees(page, 'Move 2 of 4: O played b2.')
  await cell(page, 'c1, empty').waitFor()
  await control(page, 'Start of the game').click()
  assert.equal(await cell(page, '.., empty').count(), 9)
  await page.keyboard.press('ArrowRight')
  await cell(page, 'a3, X').waitFor()
  await control(page, 'Latest move').click()
  await server.play('g', [0, 1])
  await cell(page, 'b3, X, last move').waitFor()
  await cell(page, 'b2, empty').waitFor()
})

test('names, labels and notes stay text', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', {
    gameId: 'g',
    players: [MARKUP, 'bob'],
    labels: { [MARKUP]: MARKUP }
  })
  await server.call('EndGame', { gameId: 'g', reason: 'END_REASON_AGREED_DRAW', note: MARKUP })
  for (const [path, lastToShow] of [
    ['game/g', 'agreed'],
    ['games', '0.5']
  ]) {
    const page = await visit(t, `${server.url}#/${path}`)
    await Promise.all([
      sees(page, lastToShow),
      sees(page, 'Draw'),
      sees(page, `${MARKUP}=${MARKUP}`)
    ])
    assert.equal(await page.getByText(MARKUP).count(), 3)
    assert.equal(await page.locator('main img').count(), 0)
  }
})
