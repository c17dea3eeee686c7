// Ranks the entries of the search index against a query.

/**
 * The columns of a part of the catalogue that a query is compared with.
 * @typedef {object} SearchTable
 * @property {Part} part
 * @property {string[]} kinds
 * @property {string[]} casedNames
 * @property {string[]} names In lower case, as are the next three.
 * @property {string[]} scopes
 * @property {string[]} briefs
 * @property {string[]} details
 */

/**
 * @typedef {object} SearchMatch
 * @property {Part} part
 * @property {number} row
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
 * @param {string} brief
 * @param {string} details
 * @returns {string}
 */
function joinProse(brief, details) {
  return brief && details ? `${brief} ${details}` : brief || details;
}

/**
 * @param {Part} part
 * @returns {SearchTable}
 */
function searchTable(part) {
  const [names, scopes, briefs, details] = [part.name, part.scope, part.brief, part.details].map(
    (column) => splitColumn(column.toLowerCase()),
  );
  const kinds = splitColumn(part.kind);
  return { part, kinds, casedNames: splitColumn(part.name), names, scopes, briefs, details };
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
 * @param {string} name In lower case.
 * @param {string} casedName
 * @param {string} term
 * @returns {boolean}
 */
function abbreviates(name, casedName, term) {
  if (name[0] !== term[0]) return false;
  // The positions in the name at which the term's letters so far can end.
  let ends = [0];
  for (let letter = 1; letter < term.length && ends.length > 0; letter++) {
    const next = [];
    let at = ends[0];
    while ((at = name.indexOf(term[letter], at + 1)) >= 0) {
      if (ends.includes(at - 1) || startsPart(casedName, at)) next.push(at);
    }
    ends = next;
  }
  return ends.length > 0;
}

/**
 * @param {string} name In lower case.
 * @param {string} casedName
 * @param {string} term
 * @returns {number} How well the term matches the name; 0 for not at all.
 */
function nameScore(name, casedName, term) {
  const at = name.indexOf(term);
  if (at === 0) return term.length === name.length ? 100 : 70;
  if (at > 0) return startsPart(casedName, at) ? 55 : 35;
  return abbreviates(name, casedName, term) ? 25 : 0;
}

/**
 * Every term must be found: in the name, in its scope or, failing those, in its prose.
 * @param {SearchTable} table
 * @param {number} row
 * @param {string[]} terms
 * @returns {SearchMatch | null}
 */
function matchRow(table, row, terms) {
  const casedName = table.casedNames[row];
  const scope = table.scopes[row];
  const brief = table.briefs[row];
  const details = table.details[row];
  let total = 0;
  let inName = false;
  let inProse = false;
  for (const term of terms) {
    const score = nameScore(table.names[row], casedName, term);
    inName ||= score > 0;
    if (score > 0) total += score;
    else if (scope.includes(term)) total += scope.endsWith(term) ? 60 : 30;
    else if (brief.includes(term) || details.includes(term)) inProse = true;
    else return null;
  }
  if (!inName && !inProse) return null;
  const bonus = (KIND_BONUS.get(table.kinds[row]) ?? 0) - casedName.length / 10;
  let score = total / terms.length + bonus;
  if (inProse) {
    score += terms.length === 1 || joinProse(brief, details).includes(terms.join(" ")) ? -50 : -100;
  } else if (brief || details) score += 1;
  return { part: table.part, row, score, inProse };
}

/**
 * @param {SearchTable[]} tables
 * @param {string[]} terms
 * @param {string[]} kinds The kinds wanted; all when empty.
 * @param {number} most
 * @returns {[best: SearchMatch[], count: number]} That many, best first; and how many there are.
 */
function findMatches(tables, terms, kinds, most) {
  /** @type {SearchMatch[]} */
  const best = [];
  let count = 0;
  for (const table of tables) {
    for (let row = 0; row < table.kinds.length; row++) {
      if (kinds.length > 0 && !kinds.includes(table.kinds[row])) continue;
      const match = matchRow(table, row, terms);
      if (!match) continue;
      count++;
      // A short query matches nearly everything, which is too much to sort.
      let place = best.length;
      while (place > 0 && best[place - 1].score < match.score) place--;
      if (place < most) best.splice(place, 0, match);
      if (best.length > most) best.pop();
    }
  }
  return [best, count];
}
