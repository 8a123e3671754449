import assert from 'node:assert/strict'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after } from 'node:test'
import { chromium, firefox } from 'playwright-core'

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true }

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM })
after(() => browser.close())

// A tab of a browser that has never seen the page. The test fails if the page throws, breaks its
// Content-Security-Policy or asks another server for anything.
export async function visit (t, url, options = {}) {
  const context = await browser.newContext(options)
  const faults = []
  context.on('weberror', error => faults.push(error.error().stack))
  context.on(
    'console',
    message => /Content.Security.Policy|Trusted/.test(message.text()) && faults.push(message.text())
  )
  context.on(
    'request',
    request => request.url().startsWith(new URL(url).origin) || faults.push(request.url())
  )
  t.after(async () => {
    await context.close()
    assert.deepEqual(faults, [])
  })
  const page = await context.newPage()
  await page.goto(url)
  return page
}

// A tab of a browser that is set to block all cookies and site data.
export async function visitWithoutStorage (t, url) {
  const folder = mkdtempSync(join(tmpdir(), 'tictactoe-'))
  const settings = { profile: { default_content_setting_values: { cookies: 2 } } }
  mkdirSync(join(folder, 'Default'))
  writeFileSync(join(folder, 'Default/Preferences'), JSON.stringify(settings))
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: process.env.CHROMIUM
  })
  t.after(async () => {
    await context.close()
    rmSync(folder, { recursive: true, maxRetries: 5 })
  })
  const page = await context.newPage()
  await page.goto(url)
  return page
}

// A tab of Firefox as its makers ship it, rather than Playwright's own build.
export async function visitInFirefox (t, url) {
  const other = await firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX
  })
  const page = await other.newPage()
  const faults = []
  page.on('pageerror', error => faults.push(error.message))
  t.after(async () => {
    await other.close()
    assert.deepEqual(faults, [])
  })
  await page.goto(url)
  return page
}

// Waits until the text is on the screen.
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor()

// Waits until the text is nowhere on the page.
export const loses = (page, text) => page.getByText(text).waitFor({ state: 'detached' })

export const link = (page, name) => page.getByRole('link', { name, exact: true })

export const control = (page, name) => page.getByRole('button', { name, exact: true })

// By the start of what a screen reader says of it, such as "b2" or "b2, X".
export const cell = (page, name) => page.getByRole('button', { name: new RegExp(`^${name}(,|$)`) })

// Picks those choices on the start screen, and presses Play.
export async function start (page, ...choices) {
  for (const name of choices) await page.getByRole('radio', { name }).check()
  await control(page, 'Play').click()
}

// Each cell is played once the one before has been confirmed.
export async function play (page, ...cells) {
  for (const name of cells) {
    await page.locator('.my-turn').waitFor()
    await cell(page, name).click()
    await cell(page, `${name}, (?!empty).*`).waitFor()
  }
}

export async function giveKey (page, key) {
  await page.getByLabel('API key').fill(key)
  await control(page, 'Use this key').click()
}

export async function resign (page) {
  await control(page, 'Resign').click()
  await control(page, 'Yes, resign').click()
}

// The texts of the buttons under the headline.
export const actions = page => page.locator('.actions > *').allTextContents()

// For a press that goes to a spot, whatever is there by then.
export async function centreOf (locator) {
  const { x, y, width, height } = await locator.boundingBox()
  return [x + width / 2, y + height / 2]
}

// Whether all of it is in the window, with nothing over its middle.
export const isInSight = locator =>
  locator.evaluate(target => {
    const { left, top, right, bottom } = target.getBoundingClientRect()
    const covering = document.elementFromPoint((left + right) / 2, (top + bottom) / 2)
    const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
    return inside && target.contains(covering)
  })

export const gameIdOf = page => /#\/game\/([^?]*)/.exec(page.url())[1]
