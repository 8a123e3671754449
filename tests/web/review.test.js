import assert from 'node:assert/strict'
import { test } from 'node:test'
import { cell, control, sees, visit } from './browser.js'
import { Server } from './server.js'

const WATCH_TOKEN = 'watch-token-0123456789'

const marked = page => page.getByRole('listitem').filter({ hasText: 'mistake' }).allTextContents()
const bars = page =>
  page.locator('.strip span').evaluateAll(all => all.map(bar => bar.dataset.prospect).join(' '))

test('one press by a spectator shows where a game was lost, and what was better', async t => {
  const server = await Server.start(t, { keys: true })
  await server.call('CreateGame', { gameId: 'g', watchToken: WATCH_TOKEN })
  await server.play('g', [0, 0], [0, 1], [0, 2], [2, 2], [2, 0], [1, 1])
  const page = await visit(t, `${server.url}#/game/g?side=watch&token=${WATCH_TOKEN}`)
  await sees(page, 'X to move')
  assert.equal(await control(page, 'Review').count(), 0)
  await server.play('g', [1, 0])
  await control(page, 'Review').click()

  await sees(page, 'O lost it at move 4')
  await sees(page, 'All of it is proved.')
  await sees(page, 'A proved mistake')
  await sees(page, "Move 4: O's c1 threw away a draw. Better: b2.")
  await cell(page, 'b2, empty, better move').waitFor()
  assert.deepEqual(await marked(page), ['2b3mistake', '3c3mistake', '4c1mistake'])
  assert.equal(await bars(page), 'drawn 1 drawn 1 1 1 1')

  await control(page, 'Next mistake').click()
  await sees(page, "Move 2: O's b3 threw away a draw.")
  await page.keyboard.press('ArrowRight')
  await sees(page, "Move 3: X's c3 threw away a win.")
  await page.locator('.strip span').first().click()
  await sees(page, 'Drawn with best play')
  assert.equal(await cell(page, '.*better move').count(), 0)
})

test('a review of gomoku says what it could not prove, and goes by the marks that stand', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'g', rules: { rows: 15, winLength: 5 } })
  await server.play('g', [3, 3])
  await server.call('TakeBack', { gameId: 'g' })
  await server.play('g', [7, 7], [0, 0], [7, 8], [0, 14], [7, 9], [14, 0], [7, 10], [7, 6], [7, 11])
  const page = await visit(t, `${server.url}#/game/g`)
  await control(page, 'Review').click()
  await sees(page, /White had lost it by move [468]$/)
  await sees(page, 'A possible mistake is not proved')
  await sees(page, /White's a15|White's o15|White's a1 /)
  assert.match((await marked(page)).at(-1), /mistake\?$/)
  assert.match(await bars(page), /^unproved .* 1 1 1$/)
  await page.locator('.strip span').first().click()
  await sees(page, 'No outcome is proved')
  await sees(page, 'Move 3 of 11: Black played h8.')
})

test('a review that finds nothing, or is refused, says so', async t => {
  const server = await Server.start(t)
  await server.call('CreateGame', { gameId: 'short' })
  await server.play('short', [1, 1])
  await server.call('Resign', { gameId: 'short', player: 2 })
  const page = await visit(t, `${server.url}#/game/short`)
  await control(page, 'Review').click()
  await sees(page, 'No mistake was found')
  await sees(page, 'O resigned.')

  await (
    await server.longGame('long')
  )(1025)
  await server.call('Resign', { gameId: 'long', player: 2 })
  await page.goto(`${server.url}#/game/long`)
  await control(page, 'Review').click()
  await sees(page, /1,?024/)
})
