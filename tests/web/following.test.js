import assert from 'node:assert/strict'
import { test } from 'node:test'
import { cell, centreOf, control, loses, sees, visit } from './browser.js'
import { Server } from './server.js'

const MARKUP = '<img src=x onerror=alert(1)>&amp;'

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
  assert.equal(await page.getByRole('heading', { level: 1 }).textContent(), 'Looking back')
  await cell(page, 'c1, empty').waitFor()
  await control(page, 'Start of the game').click()
  assert.equal(await cell(page, '.., empty').count(), 9)
  await page.keyboard.press('ArrowRight')
  await cell(page, 'a3, X').waitFor()
  await control(page, 'Latest move').click()
  await server.play('g', [0, 1])
  await cell(page, 'b3, X, last move').waitFor()
  await cell(page, 'b2, empty').waitFor()
  await control(page, 'Previous move').click()
  await server.call('Resign', { gameId: 'g', player: 1 })
  await control(page, 'See the result').click()
  await sees(page, 'X resigned.')
})

test('new moves leave alone a move list that is in use', async t => {
  const server = await Server.start(t)
  const playMore = await server.longGame('g')
  await playMore(150)
  const page = await visit(t, `${server.url}#/game/g`)
  const list = page.getByRole('list', { name: 'Moves' })
  const entries = list.getByRole('button')
  const scrolled = () => list.evaluate(target => target.scrollTop)
  const arrives = async () => {
    const count = await entries.count()
    await playMore(2)
    await entries.nth(count + 1).waitFor()
  }
  await list.waitFor()
  assert.equal(await entries.count(), 150)
  const atEnd = await scrolled()
  await arrives()
  assert.ok((await scrolled()) > atEnd)

  await list.evaluate(target => target.scrollTo(0, 100))
  await arrives()
  assert.equal(await scrolled(), 100)

  await list.evaluate(target => target.scrollTo(0, target.scrollHeight))
  await page.mouse.move(...(await centreOf(entries.nth(151))))
  await page.mouse.down()
  await arrives()
  await page.mouse.up()
  await sees(page, 'Move 152 of 156')
})

test('a very long game says which moves its list leaves out', async t => {
  const server = await Server.start(t)
  await (
    await server.longGame('g')
  )(650)
  const page = await visit(t, `${server.url}#/game/g`)
  await control(page, 'Moves 1 to 400').click()
  await sees(page, 'Move 400 of 650')
  await control(page, 'Start of the game').click()
  await loses(page, 'Moves 1 to')
  await control(page, 'Moves from 601').click()
  await sees(page, 'Move 601 of 650')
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
