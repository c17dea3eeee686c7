// Ranks the entries of the search index against a query.

/**
 * @typedef {object} SearchEntry
 * @property {Entry} original
 * @property {string} name In lower case, as are the next two.
 * @property {string} scope
 * @property {string} prose
 * @property {number} bonus What its kind and a short name add to any score.
 */

/**
 * @typedef {object} SearchMatch
 * @property {Entry} entry
 * @property {number} score
 * @property {boolean} inProse
 */

const PART_START = /(?<=[^A-Za-z0-9])[A-Za-z0-9]|(?<![A-Z])[A-Z]|[A-Z][a-z]|(?<!\d)\d/y;

/** What readers most often look for comes first among equal matches. */
const KIND_BONUS = new Map([
  ["class", 6], ["struct", 6], ["union", 6], ["concept", 6], ["namespace", 5], ["group", 5],
  ["page", 5], ["enum", 3], ["typedef", 3], ["function", 2], ["macro", 2], ["file", 1],
]);

/**
 * @param {Entry} entry
 * @returns {string}
 */
function proseOf({ brief, details }) {
  return brief && details ? `${brief} ${details}` : brief || details;
}

/**
 * @param {Entry} original
 * @returns {SearchEntry}
 */
function searchEntry(original) {
  return {
    original,
    name: original.name.toLowerCase(),
    scope: original.scope.toLowerCase(),
    prose: proseOf(original).toLowerCase(),
    bonus: (KIND_BONUS.get(original.kind) ?? 0) - original.name.length / 10,
  };
}

/**
 * Splits a query into lower-case terms; `ns::Class::f()` gives three.
 * @param {string} query
 * @returns {string[]}
 */
function searchTerms(query) {
  const bare = query.toLowerCase().replace(/(?<!operator\s*)\(\)?\s*$/, "");
  return bare.split(/\s+|::|(?<!operator\s*)\//).filter((term) => term !== "");
}

/**
 * Whether a part of a name begins here, as at the capitals of `GetXMLName` or after `_`.
 * @param {string} name
 * @param {number} at
 * @returns {boolean}
 */
function startsPart(name, at) {
  PART_START.lastIndex = at;
  return at === 0 || PART_START.test(name);
}

/**
 * Whether a term abbreviates a name by the beginnings of its parts: `mbpc` and `mockprof` both
 * abbreviate `MockBackendProfilingContext`.
 * @param {SearchEntry} entry
 * @param {string} term
 * @returns {boolean}
 */
function abbreviates(entry, term) {
  if (entry.name[0] !== term[0]) return false;
  // The positions in the name at which the term's letters so far can end.
  let ends = [0];
  for (let letter = 1; letter < term.length && ends.length > 0; letter++) {
    const next = [];
    let at = ends[0];
    while ((at = entry.name.indexOf(term[letter], at + 1)) >= 0) {
      if (ends.includes(at - 1) || startsPart(entry.original.name, at)) next.push(at);
    }
    ends = next;
  }
  return ends.length > 0;
}

/**
 * @param {SearchEntry} entry
 * @param {string} term
 * @returns {number} How well the term matches the name; 0 for not at all.
 */
function nameScore(entry, term) {
  const at = entry.name.indexOf(term);
  if (at === 0) return term.length === entry.name.length ? 100 : 70;
  if (at > 0) return startsPart(entry.original.name, at) ? 55 : 35;
  return abbreviates(entry, term) ? 25 : 0;
}

/**
 * Every term must be found: in the name, in its scope or, failing those, in its prose.
 * @param {SearchEntry} entry
 * @param {string[]} terms
 * @param {string} phrase All of the terms.
 * @returns {SearchMatch | null}
 */
function matchEntry(entry, terms, phrase) {
  let total = 0;
  let inName = false;
  let inProse = false;
  for (const term of terms) {
    const score = nameScore(entry, term);
    inName ||= score > 0;
    if (score > 0) total += score;
    else if (entry.scope.includes(term)) total += entry.scope.endsWith(term) ? 60 : 30;
    else if (entry.prose.includes(term)) inProse = true;
    else return null;
  }
  if (!inName && !inProse) return null;
  let score = total / terms.length + entry.bonus;
  if (inProse) score += terms.length === 1 || entry.prose.includes(phrase) ? -50 : -100;
  else if (entry.prose) score += 1;
  return { entry: entry.original, score, inProse };
}

/**
 * @param {SearchEntry[]} entries
 * @param {string[]} terms
 * @param {string[]} kinds The kinds wanted; all when empty.
 * @param {number} most
 * @returns {[best: SearchMatch[], count: number]} That many, best first; and how many there are.
 */
function findMatches(entries, terms, kinds, most) {
  const phrase = terms.join(" ");
  /** @type {SearchMatch[]} */
  const best = [];
  let count = 0;
  for (const entry of entries) {
    if (kinds.length > 0 && !kinds.includes(entry.original.kind)) continue;
    const match = matchEntry(entry, terms, phrase);
    if (!match) continue;
    count++;
    // A short query matches nearly everything, which is too much to sort.
    let place = best.length;
    while (place > 0 && best[place - 1].score < match.score) place--;
    if (place < most) best.splice(place, 0, match);
    if (best.length > most) best.pop();
  }
  return [best, count];
}
