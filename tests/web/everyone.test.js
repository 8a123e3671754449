import assert from 'node:assert/strict'
import { test } from 'node:test'
import axe from 'axe-core'
import {
  cell,
  centreOf,
  control,
  loses,
  PHONE,
  play,
  resign,
  sees,
  start,
  visit,
  WINDOWS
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

// Whether all of it is in the window, with nothing over its middle.
const isInSight = locator =>
  locator.evaluate(target => {
    const { left, top, right, bottom } = target.getBoundingClientRect()
    const covering = document.elementFromPoint((left + right) / 2, (top + bottom) / 2)
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
    return inside && target.contains(covering)
  })

for (const viewport of WINDOWS) {
  test(`at ${viewport.width}x${viewport.height} the board holds still, and it and all that is said are in sight`, async t => {
    const server = await Server.start(t)
    const rules = { rows: 19, winLength: 5, clock: { total: '600s' } }
    await server.call('CreateGame', { gameId: 'g', rules, players: ['Margaret Hamilton', 'bob'] })
    await server.play('g', [0, 0], [1, 1])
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
    await cell(page, 'a19').tap()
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
