// Who holds a seat, and what help a player may have.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import {
  actions,
  cell,
  control,
  gameIdOf,
  giveKey,
  link,
  loses,
  play,
  resign,
  sees,
  start,
  visit
} from './browser.js'
import { KEY, Server } from './server.js'

const invitationOf = host => host.getByLabel('Send this link to your friend').inputValue()
const spectatorsLinkOf = host => host.getByLabel('Link for spectators').inputValue()

// A host who has started a game and is to move, and a friend who has opened the invitation.
async function friends (t, { keys = false, choices = [] } = {}) {
  const server = await Server.start(t, { keys })
  const host = await visit(t, server.url)
  await start(host, 'A friend', ...choices)
  if (keys) await giveKey(host, KEY)
  await sees(host, 'Your turn')
  const friend = await visit(t, await invitationOf(host))
  await sees(friend, 'Waiting for your opponent')
  return { server, host, friend }
}

test("a timed game is left on the bot's turn, and goes on there and in another browser", async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await start(page, 'Gomoku', 'Best', '3 min')
  await play(page, 'h8')
  await sees(page, 'Your turn')
  const [address, gameId, browser] = [page.url(), gameIdOf(page), page.context()]
  const moved = page.waitForResponse('**/Move')
  await cell(page, 'a1').click()
  const { status } = await (await moved).json()
  await page.close()
  assert.deepEqual([status.nextPlayer, status.turnDeadline], [2, undefined])
  await server.call('AwaitTurn', { gameId, player: 1 })

  const back = await browser.newPage()
  await back.goto(`${server.url}#/games`)
  await back.getByText('Bot (best)').click()
  await sees(back, 'Your turn')
  assert.equal(await back.getByRole('timer').count(), 1)
  await play(back, 'o15')
  const elsewhere = await visit(t, address)
  await play(elsewhere, 'a15')
  assert.equal((await server.game(gameId)).status.winner, 0)
})

test("the bot's level shows, and so does its thinking", async t => {
  const server = await Server.start(t)
  // Two bots on a board that nobody can win make hundreds of moves a second, for a good while.
  const bots = [1, 2].map(player => ({ player, level: 'BOT_LEVEL_EASY' }))
  const rules = { rows: 100, winLength: 100 }
  const page = await visit(t, server.url)
  await server.call('CreateGame', { gameId: 'g', rules, bots, players: ['hal', 'sal'] })
  await page.goto(`${server.url}#/game/g`)
  await sees(page, /[XO]'s bot is thinking…/)
  await sees(page, 'X · Bot (easy)')
  assert.deepEqual(await actions(page), [])
})

test('a game against the bot that counts has no hints or undo, as the form says', async t => {
  const server = await Server.start(t)
  const page = await visit(t, server.url)
  await sees(page, 'Practice, with hints and undo.')
  await page.getByLabel('Your name').fill('ada')
  await sees(page, 'This game counts in the standings, so it has no hints or undo.')
  await start(page)
  await play(page, 'b2')
  assert.deepEqual(await actions(page), ['Resign'])
  await page.goto(page.url().replace('side=1', 'side=both'))
  await page.waitForURL(/side=1$/)
  await sees(page, 'Your turn')
  assert.deepEqual(await actions(page), ['Resign'])

  await assert.rejects(server.call('SuggestMove', { gameId: gameIdOf(page) }), /NOT_ALLOWED/)
  await sees(await visit(t, page.url()), 'This link gives you no seat')
  await sees(await visit(t, await page.getByLabel('Your own seat').inputValue()), 'Your turn')
})

for (const keys of [false, true]) {
  const withKeys = keys ? 'with keys' : 'without keys'

  test(`friends play by link, are watched, and all find the rematch, ${withKeys}`, async t => {
    const { server, host, friend } = await friends(t, { keys })
    await host.reload()
    const links = [await invitationOf(host), await spectatorsLinkOf(host)]
    for (const link of links) {
      assert.ok(!link.includes(KEY) && link.startsWith(`${server.url}#`), link)
    }
    const spectator = await visit(t, links[1])

    await cell(friend, 'a1').click()
    await sees(friend, "It isn't your turn.")
    for (const player of [host, friend]) {
      assert.deepEqual(await actions(player), ['Take back', 'Offer draw', 'Resign'])
    }
    assert.equal(await friend.getByRole('navigation').count(), keys ? 0 : 1)
    await cell(spectator, 'a1').click()
    await sees(spectator, 'You are watching this game.')
    for (const [index, name] of ['a1', 'b1', 'a2', 'b2', 'a3'].entries()) {
      await play(index % 2 ? friend : host, name)
    }
    await Promise.all([sees(host, 'You won'), sees(friend, 'You lost'), sees(spectator, 'X won')])
    assert.equal(await control(friend, 'Rematch').count(), 0)
    await host.getByText('Invitation and links').click()
    await host.getByLabel('Send this link').waitFor()
    assert.equal(await invitationOf(host), links[0])

    await control(host, 'Rematch').click()
    assert.doesNotMatch(await link(friend, 'Join the rematch').getAttribute('href'), /token/i)
    await link(friend, 'Join the rematch').click()
    await link(spectator, 'Watch the rematch').click()
    await play(friend, 'c3')
    for (const page of [host, spectator]) await cell(page, 'c3, X').waitFor()
    await server.call('DeleteGame', { gameId: gameIdOf(host) })
    await sees(friend, 'This game has been deleted')
    await friend.reload()
    await sees(friend, 'This game has been deleted')
  })

  test(`an address gives no seat away, and a seat's own link does, ${withKeys}`, async t => {
    const { host, friend } = await friends(t, { keys })
    const addresses = [host.url(), friend.url()]
    for (const address of addresses) {
      assert.match(address, /#\/game\/\w+\?side=[12]$/)
      const stranger = await visit(t, address)
      await sees(stranger, keys ? 'This server needs a key' : 'This link gives you no seat')
      assert.deepEqual(await actions(stranger), [])
    }
    // Each is sent the other's address, and stays where they were.
    await host.goto(addresses[1])
    await friend.goto(addresses[0])
    await Promise.all([host.waitForURL(addresses[0]), friend.waitForURL(addresses[1])])

    const elsewhere = await visit(t, await host.getByLabel('Your own seat').inputValue())
    await play(elsewhere, 'b2')
    assert.equal(elsewhere.url(), addresses[0])
    assert.equal(await invitationOf(elsewhere), await invitationOf(host))
    await friend.reload()
    await play(friend, 'a1')
  })
}

test('the list leads each player to their own seat, and a stranger to none', async t => {
  const { server, host, friend } = await friends(t)
  await assert.rejects(server.play(gameIdOf(host), [0, 0]), /NOT_YOUR_SEAT/)
  await host.goto(await invitationOf(host)) // A host may well try the link.
  await sees(host, 'Waiting for your opponent')
  const stranger = await visit(t, server.url)
  for (const [page, title] of [
    [host, 'Your turn'],
    [friend, 'Waiting for your opponent'],
    [stranger, 'X to move']
  ]) {
    await link(page, 'Games').click()
    await page.getByRole('listitem').getByRole('link').click()
    await page.getByRole('heading', { name: title }).waitFor()
  }
  assert.deepEqual(await actions(stranger), [])
})

test("a friend who has left gets into the rematch by the host's address", async t => {
  const { host, friend } = await friends(t, { keys: true })
  await friend.goto('about:blank')
  await resign(host)
  await control(host, 'Rematch').click()
  await sees(host, 'Waiting for your opponent')
  await friend.goto(host.url())
  await play(friend, 'b2')
  const elsewhere = await visit(t, await host.getByLabel('Your own seat').inputValue())
  await cell(elsewhere, 'b2, X').waitFor()
})

test('a host who leaves while the game is being created keeps the seat', async t => {
  const page = await visit(t, (await Server.start(t)).url)
  await page.route('**/CreateGame', route => route.fetch())
  await start(page, 'A friend')
  await sees(page, 'Starting…')
  await link(page, 'Games').click()
  await page.getByText('X to move').click()
  await play(page, 'b2')
})

test('a seat that release 1.1 kept in the browser still opens its game', async t => {
  const server = await Server.start(t, { keys: true })
  const tokens = { seatTokens: ['1'.repeat(32), '2'.repeat(32)], watchToken: '3'.repeat(32) }
  await server.call('CreateGame', { gameId: 'g', ...tokens })
  const page = await visit(t, server.url)
  const stored = JSON.stringify([{ gameId: 'g', seat: { side: '1' }, tokens }])
  await page.evaluate(stored => localStorage.setItem('tictactoe-games', stored), stored)
  await page.goto(`${server.url}#/game/g`)
  await play(page, 'b2')
  assert.ok((await invitationOf(page)).endsWith(`?side=2&token=${tokens.seatTokens[1]}`))
})

test('a take-back and a draw need both friends', async t => {
  const { server, host, friend } = await friends(t)
  await play(host, 'b2')
  assert.equal(await control(friend, 'Take back').isEnabled(), false)
  await cell(host, 'a1').click()
  await sees(host, "It isn't your turn.")
  await control(host, 'Take back').click()
  await sees(host, 'You asked for a take-back.')
  await friend.reload()
  await sees(friend, 'X asked for a take-back.')
  await control(friend, 'Decline').click()
  await sees(host, 'O declined a take-back.')
  assert.equal(await control(host, 'Take back').isEnabled(), false)
  await host.reload()
  await control(host, 'Take back').click()
  await sees(host, 'O declined a take-back.')

  await control(host, 'Offer draw').click()
  await sees(friend, 'X offered a draw.')
  await play(friend, 'a1')
  await Promise.all([loses(friend, 'offered'), loses(host, 'offered')])

  await control(host, 'Take back').click()
  await control(friend, 'Accept').click()
  await sees(host, "X's b2 was taken back.")
  assert.equal(await cell(host, '.., empty').count(), 9)
  await control(host, 'Previous move').click()
  await control(friend, 'Offer draw').click()
  await control(host, 'See the offer').click()
  await control(host, 'Accept').click()
  await sees(friend, 'The players agreed to it.')
  assert.equal((await server.game(gameIdOf(host))).status.endReason, 'END_REASON_AGREED_DRAW')
})

test('a timed game waits for both friends, and so does the rematch of one that did not', async t => {
  const { server, host } = await friends(t, { choices: ['30 s a move'] })
  const patient = { perMove: '30s', untimedFirstMove: true }
  await sees(host, 'First moves are not timed.')
  await play(host, 'b2')
  const game = await server.game(gameIdOf(host))
  assert.deepEqual([game.rules.clock, game.status.turnDeadline], [patient, undefined])

  await server.call('CreateGame', {
    gameId: 'g',
    rules: { clock: { perMove: '30s', startDelay: '60s' } }
  })
  await host.goto(`${server.url}#/game/g?side=1`)
  await sees(host, 'No clock runs in the first 60')
  await resign(host)
  await control(host, 'Rematch').click()
  await host.waitForURL(/g-rematch1/)
  assert.deepEqual((await server.game('g-rematch1')).rules.clock, patient)
})

test('a rematch from a browser that has only the key says that its links must be sent', async t => {
  const { host, friend } = await friends(t, { keys: true })
  const other = await visit(t, host.url())
  await giveKey(other, 'wrong')
  await sees(other, "The server doesn't know that key.")
  await giveKey(other, KEY)
  await resign(other)
  await control(other, 'Rematch').click()
  await sees(other, 'This rematch has a new link, which you must send.')
  await sees(other, 'Send these to your friend and any spectators.')
  await friend.goto(await invitationOf(other))
  await play(friend, 'b2')
  await loses(other, 'which you must send')
  await link(host, 'Join the rematch').click()
  await play(host, 'a1')
})

test("a rematch from a browser that has the host's own link reaches everyone", async t => {
  const { host, friend } = await friends(t, { keys: true })
  const spectator = await visit(t, await spectatorsLinkOf(host))
  const other = await visit(t, `${new URL(host.url()).origin}#/games`)
  await giveKey(other, KEY)
  await sees(other, 'X to move')
  await other.goto(await host.getByLabel('Your own seat').inputValue())
  await resign(other)
  await control(other, 'Rematch').click()
  await link(spectator, 'Watch the rematch').waitFor()
  await link(friend, 'Join the rematch').click()
  await play(friend, 'b2')
  await cell(other, 'b2, X').waitFor()
})
