// Sorting the tables, and finding their rows on the timeline.

const nameOrder = new Intl.Collator("en", { numeric: true });

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} head
 */
function sortBy(table, head) {
  const isNumber = head.classList.contains("number");
  const order = head.getAttribute("aria-sort");
  const descends = order ? order === "ascending" : isNumber;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", descends ? "descending" : "ascending");

  const entries = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[head.cellIndex];
    return { row, number: Number(cell.dataset.value), text: cell.textContent ?? "" };
  });
  const sign = descends ? -1 : 1;
  entries.sort(
    (a, b) => sign * (isNumber ? a.number - b.number : nameOrder.compare(a.text, b.text)),
  );
  table.tBodies[0].textContent = "";
  table.tBodies[0].append(...entries.map(({ row }) => row));
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  for (const head of table.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => sortBy(table, head));
  }
}

/** @param {((index: number) => boolean) | null} isWanted */
function highlight(isWanted) {
  document.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
  view.highlighted = isWanted && Uint8Array.from(run.groups, (_, index) => Number(isWanted(index)));
  view.onChange();
}

/**
 * A name shows its group's longest span, and a second click lets go of it.
 * @param {HTMLElement} button
 */
function linkToTimeline(button) {
  const group = Number(button.dataset.group);
  const series = seriesOf(group);
  const isMark = run.groups[group].kind === MARK_GROUP;
  if (series !== null) button.style.setProperty("--swatch", `var(--series-${series})`);
  button.title = isMark ? "Show on the timeline" : "Show the longest on the timeline";
  button.addEventListener("click", () => {
    if (button.hasAttribute("aria-pressed")) return highlight(null);
    highlight((index) => index === group);
    button.setAttribute("aria-pressed", "true");
    const [start, end] = isMark ? [0, run.duration] : longestBar(group);
    view.frame(start, end, 1.5);
    byId("plot").scrollIntoView({ block: "nearest" });
  });
}

function startTables() {
  document.querySelectorAll("table").forEach(makeSortable);
  for (const button of document.querySelectorAll("button")) {
    if (button.dataset.group) linkToTimeline(button);
  }
  const filter = /** @type {HTMLInputElement} */ (byId("filter"));
  filter.addEventListener("input", () => {
    const wanted = filter.value.trim().toLowerCase();
    const matches = (/** @type {number} */ index) => {
      const { name, backend } = run.groups[index];
      return `${name}\n${backend}`.toLowerCase().includes(wanted);
    };
    highlight(wanted ? matches : null);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") highlight(null);
  });
}
