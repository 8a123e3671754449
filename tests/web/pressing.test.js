// A control acts once, and only on what is shown.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import {
  cell,
  centreOf,
  control,
  gameIdOf,
  loses,
  PHONE,
  play,
  sees,
  start,
  visit
} from './browser.js'
import { Server } from './server.js'

// The second press comes as soon as the first has had its effect. The page's clock all but stands
// still meanwhile, so that a slow machine makes no difference.
async function pressTwice (page, locator, effect, press = (...spot) => page.mouse.click(...spot)) {
  await page.clock.pauseAt((await page.evaluate('Date.now()')) + 2000)
  await locator.hover()
  const spot = await centreOf(locator)
  await press(...spot)
  for (let ticks = 0; !(await page.getByText(effect).isVisible()); ticks++) {
    assert.ok(ticks < 500, effect)
    await page.clock.runFor(1)
    await setTimeout(50)
  }
  await setTimeout(600) // The browser's own count of quick presses must not be what helps.
  await press(...spot)
  await page.clock.resume()
}

test('a double click undoes one turn, resigns nothing, and goes no further than resigning', async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await page.clock.install()
  await start(page, 'Gomoku', 'Easy')
  await play(page, 'a1', 'o15')
  await page.locator('.my-turn').waitFor()
  await pressTwice(page, control(page, 'Undo'), "Black's o15 was taken back.")
  await pressTwice(page, control(page, 'Resign'), 'Resign this game?')
  const gameId = gameIdOf(page)
  const { status } = await server.game(gameId)
  assert.deepEqual([status.takenBack, status.winner], [2, 0])
  await pressTwice(page, control(page, 'Yes, resign'), 'You lost')
  await control(page, 'Review').hover()
  assert.equal(gameIdOf(page), gameId)
})

test('a second tap on Play makes no move', async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url, { ...PHONE, viewport: { width: 768, height: 950 } })
  await page.clock.install()
  await page.getByRole('radio', { name: 'Someone here' }).check()
  await pressTwice(
    page,
    control(page, 'Play'),
    'X to move',
    page.touchscreen.tap.bind(page.touchscreen)
  )
  await play(page, 'a3')
  assert.deepEqual((await server.call('GetGame', { gameId: gameIdOf(page) })).board, [
    'X..',
    '...',
    '...'
  ])
})

test('nothing acts on the game while an earlier position is shown', async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await start(page, 'Someone here')
  await play(page, 'a1', 'b2')
  await control(page, 'Previous move').click()
  for (const name of ['Hint', 'Undo']) {
    assert.equal(await control(page, name).isEnabled(), false)
    await control(page, name).click({ force: true })
  }
  await cell(page, 'c3').click()
  await sees(page, 'O played b2.')
  await control(page, 'Previous move').click()
  await control(page, 'Resign').click()
  await cell(page, 'b2, O').waitFor()
  await control(page, 'Previous move').click()
  await loses(page, 'Yes, resign')
  assert.equal((await server.game(gameIdOf(page))).status.moveCount, 2)
})

test('a message goes when it stops being true', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'g', rules: { rows: 15, winLength: 5 } })
  await server.play('g', [7, 7])
  const page = await visit(t, `${server.url}#/game/g?side=2`, PHONE)
  for (const outdate of [
    () => control(page, 'Previous move').tap(),
    () => control(page, 'Resign').tap(),
    () => server.play('g', [0, 0])
  ]) {
    await cell(page, 'b2').tap()
    await sees(page, 'Tap again to play b2.')
    await outdate()
    await loses(page, 'Tap again')
    await page.reload()
  }
  await cell(page, 'b2').tap()
  await sees(page, "It isn't your turn.")
  await server.play('g', [14, 14])
  await loses(page, "It isn't your turn.")
})
