import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'

export const KEY = 'admin-key-0123456789'
export const KEY_OF_ADA = 'key-of-ada-0123456789'
export const READER_KEY = 'reader-key-0123456789'

// The real server, on SQLite and a free loopback port.
export class Server {
  #folder = mkdtempSync(join(tmpdir(), 'tictactoe-'))
  #address = '127.0.0.1:0'
  #flags = ['--listen=127.0.0.1:0', '--log-level=error']
  #process

  // It lasts until the end of the test.
  static async start (t, { keys = false } = {}) {
    const server = new Server()
    if (keys) {
      writeFileSync(
        join(server.#folder, 'keys'),
        `${KEY}\n${READER_KEY}  reader\n${KEY_OF_ADA} player ada\n`
      )
      server.#flags.push('--api-keys-file=keys')
    }
    t.after(async () => {
      await server.kill()
      rmSync(server.#folder, { recursive: true })
    })
    await server.restart()
    return server
  }

  get url () {
    return `http://${this.#address}/`
  }

  // With the same games and port.
  async restart () {
    this.#process = spawn(
      join(process.env.TICTACTOE_BUILD, 'bin/tictactoe-server'),
      [...this.#flags, `--http-listen=${this.#address}`],
      { cwd: this.#folder, stdio: ['ignore', 'pipe', 'inherit'] }
    )
    for await (const line of createInterface(this.#process.stdout)) {
      const [, address] = /^serving HTTP on (.*)/.exec(line) ?? []
      if (address) return (this.#address = address)
    }
    throw new Error("the server didn't start")
  }

  async kill () {
    if (this.#process.kill('SIGKILL')) await once(this.#process, 'exit')
  }

  // As a machine that hangs does, it takes connections and answers nothing.
  freeze () {
    this.#process.kill('SIGSTOP')
  }

  thaw () {
    this.#process.kill('SIGCONT')
  }

  async call (rpc, request) {
    const response = await fetch(`${this.url}tictactoe.v1.GameService/${rpc}`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        authorization: `Bearer ${KEY}`,
        connection: 'close'
      },
      body: JSON.stringify(request)
    })
    if (!response.ok) throw new Error(await response.text())
    return response.json()
  }

  async game (gameId) {
    return (await this.call('GetGame', { gameId })).game
  }

  // Plays [row, col] pairs for whoever is on turn.
  async play (gameId, ...cells) {
    for (const [row, col] of cells) {
      const { status } = await this.game(gameId)
      await this.call('Move', { gameId, row, col, player: status.nextPlayer || 1 })
    }
  }

  // A game that nobody can win soon. Gives the function that plays that many more moves in it.
  async longGame (gameId) {
    await this.call('CreateGame', { gameId, rules: { rows: 19, cols: 60, winLength: 60 } })
    let played = 0
    return async count => {
      for (const end = played + count; played < end; played++) {
        const [row, col] = [Math.floor(played / 60), played % 60]
        await this.call('Move', { gameId, row, col, player: 1 + (played % 2) })
      }
    }
  }
}
