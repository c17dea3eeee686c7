// The search box, its filters and its results.

const SHOWN_RESULTS = 60;
const EXCERPT_LEAD = 30;
const EXCERPT_LENGTH = 160;

/** @type {[label: string, kinds: string[]][]} */
const SEARCH_FILTERS = [
  ["All", []],
  ["Classes", ["class", "struct", "union", "concept"]],
  ["Namespaces", ["namespace"]],
  ["Files", ["file", "directory"]],
  ["Functions", ["function", "friend"]],
  ["Variables", ["variable"]],
  ["Types", ["typedef", "enum", "enumerator"]],
  ["Macros", ["macro"]],
  ["Pages", ["page", "group", "example", "section"]],
];

/**
 * Text with each occurrence of a term marked.
 * @param {string} text
 * @param {string[]} terms
 * @returns {(Node | string)[]}
 */
function highlighted(text, terms) {
  const pattern = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pieces = text.split(new RegExp(`(${pattern})`, "i"));
  return pieces.map((piece, index) => (index % 2 === 1 ? element("mark", {}, piece) : piece));
}

/**
 * The stretch of prose around the query, or around its first term that occurs there.
 * @param {string} prose
 * @param {string[]} terms
 * @returns {string}
 */
function excerpt(prose, terms) {
  const lower = prose.toLowerCase();
  const places = [terms.join(" "), ...terms].map((term) => lower.indexOf(term));
  const at = places.find((place) => place >= 0) ?? 0;
  const start = at > EXCERPT_LEAD ? prose.lastIndexOf(" ", at - EXCERPT_LEAD) + 1 : 0;
  return (start > 0 ? "…" : "") + prose.slice(start, start + EXCERPT_LENGTH);
}

/**
 * @param {SearchMatch} match
 * @param {string[]} terms
 * @param {number} position
 * @returns {HTMLElement}
 */
function resultLink({ part, row, inProse }, terms, position) {
  const entry = entryAt(part, row);
  const { kind, name, afterName } = entry;
  const href = siteRoot + entry.page + entry.anchor;
  const scope = entry.scope || entry.file;
  const prose = joinProse(entry.brief, entry.details);
  const title = element("b", {}, ...highlighted(name, terms));
  const about = inProse ? highlighted(excerpt(prose, terms), terms) : [excerpt(prose, [])];
  return element(
    "a",
    { href, id: `search-result-${position}`, role: "option", tabindex: "-1" },
    element("span", {}, title, element("i", {}, afterName)),
    element("i", {}, kind),
    element("small", {}, scope, scope && prose ? " · " : "", ...about),
  );
}

class SearchBox {
  /** @param {HTMLInputElement} input */
  constructor(input) {
    this.input = input;
    /** @type {Promise<SearchTable[]> | undefined} */
    this.tables = undefined;
    /** @type {string[]} */
    this.kinds = [];
    this.shownQuery = "";
    this.selected = 0;
    this.filters = element("div", { class: "pills", role: "group", "aria-label": "Filter" });
    this.results = element("div", { id: "search-results", role: "listbox", tabindex: "-1" });
    this.status = element("div", { id: "search-status", role: "status" });
    this.pane = element("div", { id: "search-pane" }, this.filters, this.results, this.status);
    input.after(this.pane);
    input.autocomplete = "off";
    input.spellcheck = false;
    input.parentElement?.setAttribute("role", "search");
    input.setAttribute("aria-label", "Search");
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-controls", this.results.id);
    this.setOpen(false);
    this.listen();
  }

  listen() {
    this.input.addEventListener("focus", () => this.update());
    this.input.addEventListener("input", () => this.update());
    this.input.addEventListener("keydown", (event) => this.navigate(event));
    document.addEventListener("click", (event) => {
      if (!eventElement(event, ".search") || eventElement(event, "a")) this.setOpen(false);
    });
    document.addEventListener("focusin", (event) => {
      if (!eventElement(event, ".search")) this.setOpen(false);
    });
    document.addEventListener("keydown", (event) => {
      const isTyping = eventElement(event, "input, textarea, select, [contenteditable]");
      const hasModifier = event.ctrlKey || event.metaKey;
      if (hasModifier ? event.key === "k" : event.key === "/" && !isTyping) {
        event.preventDefault();
        this.input.focus();
        this.input.select();
      }
    });
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.pane.hidden = !open;
    this.input.setAttribute("aria-expanded", String(open));
  }

  /** @returns {Promise<SearchTable[]>} */
  async load() {
    const tables = (await allParts()).map(searchTable);
    /** @param {string} kind */
    const isPresent = (kind) => tables.some((table) => table.kinds.includes(kind));
    for (const [label, kinds] of SEARCH_FILTERS) {
      if (kinds.length > 0 && !kinds.some(isPresent)) continue;
      const button = element("button", { "aria-pressed": String(kinds.length === 0) }, label);
      button.addEventListener("click", () => {
        for (const other of this.filters.children) {
          other.setAttribute("aria-pressed", String(other === button));
        }
        this.kinds = kinds;
        this.input.focus();
        this.update();
      });
      this.filters.append(button);
    }
    return tables;
  }

  async update() {
    const tables = await (this.tables ??= this.load());
    const terms = searchTerms(this.input.value);
    this.setOpen(terms.length > 0);
    // Keys that were pressed while the index loaded all arrive here with the same query.
    const query = JSON.stringify([terms, this.kinds]);
    if (query === this.shownQuery) return;
    this.shownQuery = query;
    const searched = terms.length > 0 ? tables : [];
    const [best, count] = findMatches(searched, terms, this.kinds, SHOWN_RESULTS);
    this.results.replaceChildren(...best.map((match, i) => resultLink(match, terms, i)));
    const hint = `${best.length} of ${count} · ↑ ↓ to choose, Enter to open`;
    this.status.textContent = count === 0 ? "No matches" : hint;
    this.select(0);
  }

  /** @param {number} position Wraps around at both ends. */
  select(position) {
    const links = this.results.children;
    if (links.length === 0) {
      this.input.removeAttribute("aria-activedescendant");
      return;
    }
    links[this.selected]?.removeAttribute("aria-selected");
    this.selected = (position + links.length) % links.length;
    links[this.selected].setAttribute("aria-selected", "true");
    links[this.selected].scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", links[this.selected].id);
  }

  /** @param {KeyboardEvent} event */
  navigate(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") this.select(this.selected + 1);
    else if (event.key === "ArrowUp") this.select(this.selected - 1);
    else if (event.key === "Enter") this.openSelected();
    else if (event.key === "Escape") {
      this.setOpen(false);
      this.input.blur();
    } else return;
    event.preventDefault();
  }

  /** Waits for the index, since a quick typist presses Enter before it has arrived. */
  async openSelected() {
    await this.tables;
    this.results.querySelectorAll("a")[this.selected]?.click();
  }
}
