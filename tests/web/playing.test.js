import assert from 'node:assert/strict'
import { test } from 'node:test'
import { cell, control, gameIdOf, play, sees, start, visit } from './browser.js'
import { KEY, KEY_OF_ADA, READER_KEY, Server } from './server.js'

async function giveKey (page, key) {
  await page.getByLabel('API key').fill(key)
  await control(page, 'Use this key').click()
}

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
  await control(page, 'Undo').click()
  await sees(page, "X's b2 was taken back")
  assert.equal(await cell(page, '.., empty').count(), 9)
  await control(page, 'Resign').dblclick()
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

test('a timed game waits for a friend who never opens the link', async t => {
  const server = await Server.start(t)
  const host = await visit(t, server.url)
  await start(host, 'A friend', '30 s a move')
  await sees(host, 'First moves are not timed.')
  await play(host, 'b2')
  const { game } = await server.call('GetGame', { gameId: gameIdOf(host) })
  assert.deepEqual(game.rules.clock, { perMove: '30s', untimedFirstMove: true })
  assert.equal(game.status.turnDeadline, undefined)
})

for (const keys of [false, true]) {
  test(`friends play by link, are watched, and have a rematch, ${keys ? 'with' : 'without'} keys`, async t => {
    const server = await Server.start(t, { keys })
    const host = await visit(t, server.url)
    await start(host, 'A friend')
    if (keys) {
      await giveKey(host, 'wrong')
      await sees(host, "The server doesn't know that key.")
      await giveKey(host, KEY)
    }
    await sees(host, 'Your turn')
    await host.reload()
    const links = [
      await host.getByLabel('Send this link').inputValue(),
      await host.getByLabel('Link for spectators').inputValue()
    ]
    for (const link of [...links, host.url()]) {
      assert.ok(!link.includes(KEY) && link.startsWith(`${server.url}#`), link)
    }
    const [friend, spectator] = [await visit(t, links[0]), await visit(t, links[1])]

    await cell(friend, 'a1').click()
    await sees(friend, "It isn't your turn.")
    assert.equal(await friend.getByRole('navigation').count(), keys ? 0 : 1)
    await cell(spectator, 'a1').click()
    await sees(spectator, 'You are watching this game.')
    for (const [index, name] of ['a1', 'b1', 'a2', 'b2', 'a3'].entries()) {
      await play(index % 2 ? friend : host, name)
    }
    await Promise.all([sees(host, 'You won'), sees(friend, 'You lost'), sees(spectator, 'X won')])

    await control(host, 'Rematch').click()
    await friend.getByRole('link', { name: 'Join the rematch' }).click()
    await play(friend, 'c3')
    await cell(host, 'c3, X').waitFor()
    await server.call('DeleteGame', { gameId: gameIdOf(host) })
    await sees(friend, 'This game has been deleted')
    await friend.reload()
    await sees(friend, 'This game has been deleted')
  })
}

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
  await page.getByRole('link', { name: 'Play X' }).click()
  await play(page, 'b2')
  assert.deepEqual(await page.locator('.actions > :visible').allTextContents(), [
    'Take back',
    'Offer draw',
    'Resign'
  ])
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
