// What is in sight, in windows of each shape.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import axe from 'axe-core'
import { cell, control, isInSight, PHONE, resign, sees, visit } from './browser.js'
import { Server } from './server.js'

const WINDOWS = [
  { width: 375, height: 553 },
  { width: 844, height: 340 },
  { width: 768, height: 950 },
  { width: 800, height: 700 },
  { width: 1280, height: 720 }
]

for (const viewport of WINDOWS) {
  test(`at ${viewport.width}x${viewport.height} the board holds still, and it and all that is said are in sight`, async t => {
    const server = await Server.start(t)
    const rules = { rows: 19, winLength: 5, clock: { total: '600s' } }
    await server.call('CreateGame', { gameId: 'g', rules, players: ['Margaret Hamilton', 'bob'] })
    await server.play('g', [0, 0], [9, 9])
    const page = await visit(t, `${server.url}#/game/g?side=1`, { viewport, hasTouch: true })
    const grid = page.getByRole('grid')
    const place = await grid.boundingBox()
    const check = async (...locators) => {
      for (const locator of [...locators, grid, control(page, 'Resign')]) {
        assert.ok(await isInSight(locator), String(locator))
      }
      assert.deepEqual(await grid.boundingBox(), place)
    }
    await cell(page, 'a19').tap()
    await check(page.getByText('That cell is taken.'))
    if (place.width / 19 < 30) {
      await cell(page, 's1').tap()
      await check(page.getByText('Tap again to play s1.'))
    }
    await server.call('Offer', {
      gameId: 'g',
      player: 2,
      kind: 'OFFER_KIND_TAKE_BACK',
      moveCount: 2
    })
    await check(page.getByText('White asked for a take-back.'), control(page, 'Accept'))
    await cell(page, 'j10').tap() // So soon after, a19 again could be a double tap.
    await check(page.getByText('That cell is taken.'), page.getByText('White asked for'))
    const isCut = name =>
      name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2
    assert.equal(await page.getByText('Margaret Hamilton').evaluate(isCut), false)
    await resign(page)
    await control(page, 'Review').click()
    assert.ok(await isInSight(page.getByRole('img', { name: 'Who was winning' })))
  })
}

test('the Play button never covers the field that has the focus', async t => {
  const page = await visit(t, (await Server.start(t)).url, { viewport: WINDOWS[0] })
  await page.getByRole('radio', { name: 'Tic-tac-toe' }).focus()
  for (let field = 0; field < 5; field++) {
    await page.keyboard.press('Tab')
    assert.ok(await isInSight(page.locator('input:focus')), `field ${field}`)
  }
})

test('on a phone the standings are on the first screen, and names in the list are whole', async t => {
  const server = await Server.start(t)
  const players = ['Margaret Hamilton', 'Katherine Johnson']
  for (let game = 0; game < 25; game++) {
    await server.call('CreateGame', { gameId: `g${game}`, players })
  }
  await server.call('Resign', { gameId: 'g0', player: 2 })
  const page = await visit(t, `${server.url}#/games`, { ...PHONE, viewport: WINDOWS[0] })
  assert.ok(await isInSight(page.getByRole('row', { name: players[0] })))
  for (const name of players) {
    const listed = page.getByRole('listitem').first().getByText(name)
    assert.ok(await listed.evaluate(text => text.scrollWidth <= text.clientWidth), name)
  }
})

for (const [device, options] of [
  ['phone', PHONE],
  ['desktop', {}]
]) {
  for (const colorScheme of ['light', 'dark']) {
    test(`every screen fits a ${device} and passes axe's checks, in ${colorScheme}`, async t => {
      const server = await Server.start(t)
      const players = ['W'.repeat(64), 'bob']
      await server.call('CreateGame', {
        gameId: 'live',
        players,
        labels: { k: 'v'.repeat(256) },
        rules: { rows: 40, winLength: 5, clock: { total: '7200s', perMove: '600s' } }
      })
      await server.play('live', [0, 0])
      await server.call('CreateGame', { gameId: 'over', players })
      await server.call('EndGame', {
        gameId: 'over',
        reason: 'END_REASON_FORFEIT',
        player: 1,
        note: 'n'.repeat(256)
      })
      await server.call('CreateGame', { gameId: 'reviewed' })
      await server.play('reviewed', [0, 0], [0, 1])
      await server.call('Resign', { gameId: 'reviewed', player: 2 })
      const page = await visit(t, server.url, { ...options, colorScheme })
      const screens = {
        '': 'Start a game',
        'game/live?side=2': 'Your turn',
        'game/over': 'forfeited',
        'game/reviewed': 'All of it is proved.',
        games: 'Points',
        'game/absent': 'deleted'
      }
      for (const [path, text] of Object.entries(screens)) {
        await page.goto(`${server.url}#/${path}`)
        if (path === 'game/reviewed') await control(page, 'Review').click()
        await sees(page, text)
        assert.equal(
          await page.evaluate('document.documentElement.scrollWidth'),
          page.viewportSize().width,
          path
        )
        const { violations } = await page.evaluate(`${axe.source}; axe.run({ preload: false })`)
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${path}: ${id}: ${nodes[0].html}`),
          []
        )
      }
    })
  }
}
