import assert from 'node:assert/strict'
import { test } from 'node:test'
import {
  actions,
  cell,
  control,
  gameIdOf,
  giveKey,
  link,
  play,
  sees,
  start,
  visit
} from './browser.js'
import { KEY_OF_ADA, READER_KEY, Server } from './server.js'

test('a stranger plays the bot after one click, with a hint, an undo and a rematch', async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await start(page)
  await play(page, 'b2')
  await sees(page, /O played/)
  await cell(page, 'b2').click()
  await sees(page, 'That cell is taken.')
  await control(page, 'Hint').click()
  await cell(page, '.., empty, hint').waitFor()
  await sees(page, /It is a proved (win|draw)/)
  await control(page, 'Undo').click()
  await sees(page, "X's b2 was taken back")
  assert.equal(await cell(page, '.., empty').count(), 9)
  await control(page, 'Resign').click()
  await control(page, 'Yes, resign').click()
  await sees(page, 'You lost')
  await control(page, 'Rematch').click()
  await sees(page, /X played/)
  await sees(page, 'Your turn')
})

test('discs fall, a full column is refused, and the winning line shows', async t => {
  const page = await visit(t, (await Server.start(t)).url)
  await start(page, 'Connect Four', 'Someone here')
  await cell(page, 'a6').dblclick({ delay: 100 })
  await cell(page, 'a1, Red, last move').waitFor()
  await play(page, 'a2', 'a3', 'a4', 'a5', 'a6')
  await cell(page, 'a3').click()
  await sees(page, 'That column is full.')
  await play(page, 'b1', 'b2', 'c1', 'c2', 'd1')
  await sees(page, 'Red made 4 in a row.')
  assert.equal(await cell(page, '.1, Red.*winning line').count(), 4)
  assert.equal(await cell(page, '.*winning line').count(), 4)
})

test('renju says why a cell is forbidden, and bad rules say what is wrong', async t => {
  const page = await visit(t, (await Server.start(t)).url)
  await start(page, 'Renju', 'Someone here')
  await play(page, 'f8', 'a1', 'g8', 'a3', 'h9', 'a5', 'h10', 'a7')
  await cell(page, 'h8').click()
  await sees(page, 'That would make a double three')
  await page.goBack()
  await page.getByRole('radio', { name: 'Your rules' }).check()
  await page.getByLabel('In a row', { exact: true }).fill('9')
  await start(page)
  await sees(page, "9 in a row won't fit: the most is 7.")
})

test("clocks follow the server's time, and a timeout shows by itself", async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await page.clock.setSystemTime(Date.now() + 86_400_000)
  await server.call('CreateGame', { gameId: 'slow', rules: { clock: { total: '600s' } } })
  await page.goto(`${server.url}#/game/slow`)
  await page.getByRole('timer', { name: "X's time" }).getByText(/^9:/).waitFor()
  assert.equal(await page.getByRole('timer', { name: "O's time" }).textContent(), '10:00')
  await server.call('CreateGame', { gameId: 'quick', rules: { clock: { perMove: '1s' } } })
  await page.goto(`${server.url}#/game/quick`)
  await sees(page, 'X ran out of time.')
})

test('the form remembers the choices that did not apply last time', async t => {
  const page = await visit(t, (await Server.start(t)).url)
  await start(page, 'Best', 'Second', 'Someone here')
  await sees(page, 'X to move')
  await link(page, 'New game').click()
  await page.getByRole('radio', { name: 'The bot' }).check()
  for (const name of ['Best', 'Second']) {
    assert.ok(await page.getByRole('radio', { name }).isChecked())
  }
})

test('names that the server would refuse are refused in plain words', async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await page.getByLabel('Your name').fill('张'.repeat(22))
  await start(page)
  await sees(page, 'That name is too long by 1 character.')
  await page.getByLabel('Your name').fill('张'.repeat(21))
  await page.getByRole('radio', { name: 'A friend' }).check()
  await page.getByLabel('Their name').fill('张'.repeat(21))
  await start(page)
  await sees(page, 'The two players need different names.')
  await page.getByLabel('Their name').fill('')
  await start(page)
  await sees(page, 'Your turn')
  assert.deepEqual((await server.game(gameIdOf(page))).players, ['张'.repeat(21), 'Guest'])
})

test("a player's key plays its own games, and is offered nothing more", async t => {
  const server = await Server.start(t, { keys: true })
  await server.call('CreateGame', { players: ['ada', 'bob'] })
  const page = await visit(t, `${server.url}#/games`)
  await control(page, 'Cancel').click()
  await control(page, 'Enter a key').click()
  await giveKey(page, KEY_OF_ADA)
  await sees(page, 'Type its name under Player.')
  await page.getByLabel('Player').fill('ada')
  await control(page, 'Filter').click()
  await page.getByText('bob').click()
  await sees(page, 'X to move')
  assert.deepEqual(await actions(page), ['Play X'])
  await link(page, 'Play X').click()
  await play(page, 'b2')
  assert.deepEqual(await actions(page), ['Take back', 'Offer draw', 'Resign'])
})

test("a reader's key lists games, is told what it can't do, and can be forgotten", async t => {
  const server = await Server.start(t, { keys: true })
  await server.call('CreateGame', { players: ['ada', 'bob'] })
  const page = await visit(t, `${server.url}#/games`)
  await giveKey(page, READER_KEY)
  await page.getByText('ada').click()
  await sees(page, '3 in a row wins.')
  assert.equal(await page.getByRole('link', { name: 'Play X' }).count(), 0)
  await page.getByRole('link', { name: 'New game' }).click()
  await start(page)
  await sees(page, "Your key doesn't allow that.")
  await Promise.all([page.waitForEvent('load'), control(page, 'Forget the key').click()])
  await start(page)
  await control(page, 'Cancel').click()
  await sees(page, 'This server needs a key for that.')
})
