// The catalogue of everything that has a name, which search and tooltips share. It comes in parts,
// and all entries of one page are in the same part. A part holds one string for each column, as a
// browser reads a few long strings far more quickly than many short ones.

/**
 * @typedef {object} Entry
 * @property {string} page Relative to the site.
 * @property {string} anchor With its `#`, or empty.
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

/** @typedef {Record<keyof Entry, string>} Part */

/**
 * The cells of a column. A line feed ends each, and a tab stands for the text of the cell above.
 * @param {string} column
 * @returns {string[]}
 */
function splitColumn(column) {
  const cells = column.split("\n");
  cells.pop();
  for (let row = 1; row < cells.length; row++) if (cells[row] === "\t") cells[row] = cells[row - 1];
  return cells;
}

/** @type {Map<Part, [name: string, cells: string[]][]>} */
const splitParts = new Map();

/**
 * @param {Part} part
 * @param {number} row
 * @returns {Entry}
 */
function entryAt(part, row) {
  const columns =
    splitParts.get(part) ?? Object.entries(part).map(([name, text]) => [name, splitColumn(text)]);
  splitParts.set(part, columns);
  return /** @type {Entry} */ (Object.fromEntries(columns.map(([name, all]) => [name, all[row]])));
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
  /** @type {Part} */
  const part = await loadData(`catalogue-${pageHash(url) % (await loadData("catalogue"))}`);
  const anchors = splitColumn(part.anchor);
  const row = splitColumn(part.page).findIndex((page, at) => page + anchors[at] === url);
  return row >= 0 ? entryAt(part, row) : undefined;
}

/** @returns {Promise<Part[]>} */
async function allParts() {
  const length = await loadData("catalogue");
  return Promise.all(Array.from({ length }, (_, number) => loadData(`catalogue-${number}`)));
}
