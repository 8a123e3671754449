// Making elements. Strings only ever become text or attribute values, never markup.

/** @typedef {Record<string, string | number | boolean>} Attributes A false one is left out. */

/**
 * @template {Element} Target
 * @param {Target} target
 * @param {Attributes} attributes
 */
export function setAttributes (target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false) target.removeAttribute(name)
    else target.setAttribute(name, value === true ? '' : String(value))
  }
  return target
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function element (tag, attributes = {}, ...children) {
  const made = setAttributes(document.createElement(tag), attributes)
  made.append(...children)
  return made
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
export function svgElement (tag, attributes, ...children) {
  const made = setAttributes(
    document.createElementNS('http://www.w3.org/2000/svg', tag),
    attributes
  )
  made.append(...children)
  return made
}

/**
 * @param {string} text
 * @param {(event: MouseEvent) => void} onPress
 * @param {Attributes} attributes
 */
export function button (text, onPress, attributes = {}) {
  const made = element('button', { type: 'button', ...attributes }, text)
  made.addEventListener('click', event => made.ariaDisabled === 'true' || onPress(event))
  return made
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLButtonElement} target
 * @param {boolean} enabled
 */
export function setEnabled (target, enabled) {
  target.ariaDisabled = String(!enabled)
}

/**
 * Text that is set again would be read out again, and would lose its selection.
 * @param {Element} target
 * @param {string} text
 */
export function setText (target, text) {
  if (target.textContent !== text) target.textContent = text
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

// What a match needs in order to resume, and no person does. All but the first are from release 1.1.
const LABEL_FOR_RESUMING = /^match-(settings|clock|entrants|openings|rules|run)$/

/**
 * A game's labels, each a link to its list if `linkFor` is given.
 * @param {Record<string, string>} labels
 * @param {(label: string) => string} [linkFor]
 */
export function tags (labels, linkFor) {
  return Object.entries(labels)
    .filter(([key]) => !LABEL_FOR_RESUMING.test(key))
    .map(pair => pair.join('='))
    .sort()
    .map(label =>
      element(linkFor ? 'a' : 'span', { class: 'tag', href: linkFor?.(label) ?? false }, label)
    )
}

/** @param {string} id That of a template in index.html. */
export function fromTemplate (id) {
  return document.importNode(find(document, `#${id}`, HTMLTemplateElement).content, true)
}
