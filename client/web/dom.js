// Drawing a screen from its state.
//
// A screen describes all that it shows with `element`, and `render` makes the document agree. Only
// what differs is touched, so focus, scroll positions and a click that is under way all survive.
// Strings only ever become text or attribute values, never markup.

/**
 * A false or undefined attribute is left out. `key` tells an element from its siblings, which are
 * otherwise told by their places.
 * @typedef {Record<string, string | number | boolean | undefined | Listener>} Attributes
 * @typedef {(event: any) => void} Listener
 * @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Description
 * @typedef {Description | string | false | undefined} Child
 */

const SVG = 'http://www.w3.org/2000/svg'
// These work only as properties. For `style` that is because of the Content-Security-Policy.
const PROPERTIES = /^(on[a-z]+|value|style)$/

/** @type {WeakMap<Node, { identity: string, attributes: Attributes }>} */
const rendered = new WeakMap()
const changes = new EventTarget()
let timer = 0

/** Call it after any change of state, to have everything drawn again. */
export function changed () {
  clearTimeout(timer)
  timer = 0
  changes.dispatchEvent(new Event('change'))
}

/** The same, for changes that may come faster than they can be drawn. */
export function changedSoon () {
  timer ||= setTimeout(changed)
}

/**
 * Draws now, and after each change until the signal aborts.
 * @param {() => void} draw
 * @param {AbortSignal} [signal]
 */
export function keepDrawn (draw, signal) {
  changes.addEventListener('change', draw, { signal })
  draw()
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 * @returns {Description}
 */
export function element (tag, attributes = {}, ...children) {
  return { tag, attributes, children }
}

/**
 * One that isn't `enabled` does nothing, but keeps the keyboard's focus.
 * @param {string} text
 * @param {() => void} onPress
 * @param {Attributes} options
 */
export function button (text, onPress, { enabled = true, ...attributes } = {}) {
  const onclick = () => enabled && onPress()
  const state = { 'aria-disabled': !enabled && 'true' }
  return element('button', { type: 'button', onclick, ...state, ...attributes }, text)
}

/**
 * Gives the parent just these children.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render (parent, children) {
  const unused = new Map(
    [...parent.childNodes].map(old => [rendered.get(old)?.identity ?? old, old])
  )
  const nodes = children.flatMap((child, index) => {
    if (!child) return []
    const { tag, attributes } = typeof child === 'string' ? element('#text') : child
    const identity = `${tag} ${attributes.key ?? `#${index}`}`
    const node = unused.get(identity) ?? create(tag, parent)
    unused.delete(identity)
    update(node, child)
    rendered.set(node, { identity, attributes })
    return node
  })
  for (const node of unused.values()) node.remove()
  let next = parent.firstChild
  for (const node of nodes) {
    if (node === next) next = next.nextSibling
    else parent.insertBefore(node, next)
  }
}

/**
 * @param {string} tag
 * @param {Element} parent
 */
function create (tag, parent) {
  if (tag === '#text') return new Text()
  const isSvg = tag === 'svg' || parent instanceof SVGElement
  return isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag)
}

/**
 * Attributes are compared with the last description, not with the document. So what the user has
 * typed or unfolded stays.
 * @param {Node} node
 * @param {Description | string} description
 */
function update (node, description) {
  if (typeof description === 'string') {
    if (node.nodeValue !== description) node.nodeValue = description
    return
  }
  const target = /** @type {Element} */ (node)
  const before = rendered.get(node)?.attributes ?? {}
  for (const name of Object.keys({ ...before, ...description.attributes })) {
    const value = description.attributes[name]
    if (value === before[name] || name === 'key') continue
    if (PROPERTIES.test(name)) Reflect.set(target, name, value)
    else if (value === false || value === undefined) target.removeAttribute(name)
    else target.setAttribute(name, value === true ? '' : String(value))
  }
  render(target, description.children)
}

/**
 * @template {Element} Found
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Found} type
 */
export function find (root, selector, type) {
  const found = root.querySelector(selector)
  if (found instanceof type) return found
  throw new Error(`the page has no ${selector}`)
}

/** @param {string} id That of a template in index.html. */
export function fromTemplate (id) {
  return document.importNode(find(document, `#${id}`, HTMLTemplateElement).content, true)
}
