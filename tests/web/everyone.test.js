import assert from 'node:assert/strict'
import { test } from 'node:test'
import axe from 'axe-core'
import { cell, control, PHONE, play, sees, start, visit } from './browser.js'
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

test('a finger aims at a small cell before it plays it', async t => {
  const page = await visit(t, (await Server.start(t)).url, PHONE)
  await start(page, 'Gomoku', 'Someone here')
  await cell(page, 'h7').tap()
  await cell(page, 'h8').tap()
  await sees(page, 'Tap again to play h8.')
  await cell(page, 'h8').tap()
  await cell(page, 'h8, Black').waitFor()
  await cell(page, 'h7, empty').waitFor()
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
      const page = await visit(t, server.url, { ...options, colorScheme })
      const screens = {
        '': 'Start a game',
        'game/live?side=2': 'Your turn',
        'game/over': 'forfeited',
        games: 'Points',
        'game/absent': 'deleted'
      }
      for (const [path, text] of Object.entries(screens)) {
        await page.goto(`${server.url}#/${path}`)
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
