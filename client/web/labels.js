import { element } from './dom.js'

// What a match needs in order to resume, and no person does. All but the first are from release 1.1.
const LABEL_FOR_RESUMING = /^match-(settings|clock|entrants|openings|rules|run)$/

/**
 * A match keeps its counts of illegal tries as games that nobody plays.
 * @param {Game} game
 */
export const wasPlayed = ({ labels }) => !('match-tries' in labels)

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
    .map(label => element(linkFor ? 'a' : 'span', { class: 'tag', href: linkFor?.(label) }, label))
}
