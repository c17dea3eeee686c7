// The catalogue of everything that has a name, which search and tooltips share. It comes in parts,
// and all entries of one page are in the same part.

/**
 * @typedef {object} Entry
 * @property {string} url Relative to the site.
 * @property {string} kind
 * @property {string} name
 * @property {string} scope
 * @property {string} beforeName What its declaration has before the name.
 * @property {string} afterName
 * @property {string} brief
 * @property {string} details
 * @property {string} file The name of the file that defines it, if one does.
 * @property {string} listing The URL of that file's listing, if it has one.
 * @property {string} line
 */

/** @type {Map<number, Promise<Entry[]>>} */
const catalogueParts = new Map();

/**
 * @param {(string | 0)[][]} rows A zero stands for the same text as in the row above.
 * @returns {Entry[]}
 */
function decodeRows(rows) {
  /** @type {string[]} */
  const cells = [];
  return rows.map((row) => {
    for (let column = 0; column < row.length; column++) {
      const text = row[column];
      if (text !== 0) cells[column] = text;
    }
    const [page, anchor, kind, name, scope, beforeName, afterName, brief, details, file, listing,
      line] = cells;
    const url = page + anchor;
    return { url, kind, name, scope, beforeName, afterName, brief, details, file, listing, line };
  });
}

/**
 * @param {number} number
 * @returns {Promise<Entry[]>}
 */
function loadPart(number) {
  const part = catalogueParts.get(number) ?? loadData(`catalogue-${number}`).then(decodeRows);
  catalogueParts.set(number, part);
  return part;
}

/**
 * The hash by which the generator spreads pages over parts.
 * @param {string} url
 * @returns {number}
 */
function pageHash(url) {
  let hash = 5381;
  for (const byte of new TextEncoder().encode(url.split("#")[0])) {
    hash = (Math.imul(hash, 33) + byte) >>> 0;
  }
  return hash;
}

/**
 * @param {string} url Relative to the site.
 * @returns {Promise<Entry | undefined>}
 */
async function findEntry(url) {
  const part = await loadPart(pageHash(url) % (await loadData("catalogue")));
  return part.find((entry) => entry.url === url);
}

/** @returns {Promise<Entry[]>} */
async function allEntries() {
  const partCount = await loadData("catalogue");
  return (await Promise.all(Array.from({ length: partCount }, (_, n) => loadPart(n)))).flat();
}
