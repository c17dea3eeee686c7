// Hover boxes for the links in code.

const TOOLTIP_LINKS = ".listing a[href]:not([id]), .fragment a[href]:not([id]), .memproto a[href]";
const TOOLTIP_DELAY_MS = 150;

/**
 * @param {Entry} entry
 * @returns {HTMLElement[]}
 */
function tooltipLines(entry) {
  const { kind, name, scope, beforeName, afterName, brief, file, listing, line } = entry;
  const fullName = scope ? scope + (kind === "file" ? "/" : "::") + name : name;
  const title = element("a", { href: siteRoot + entry.page + entry.anchor }, fullName);
  const lines = [element("div", { class: "ttname" }, title)];
  if (beforeName || afterName) {
    lines.push(element("div", { class: "ttdeci" }, beforeName + name + afterName));
  }
  if (brief) lines.push(element("div", { class: "ttdoc" }, brief));
  if (file) {
    const href = `${siteRoot}${listing}#l${line.padStart(5, "0")}`;
    const place = listing ? element("a", { href }, `${file}:${line}`) : `${file}:${line}`;
    lines.push(element("div", { class: "ttdef" }, "Definition: ", place));
  }
  return lines;
}

/**
 * @param {HTMLElement} box
 * @param {Entry} entry
 * @param {HTMLElement} link
 */
function showTooltip(box, entry, link) {
  box.replaceChildren(...tooltipLines(entry));
  box.hidden = false;
  const target = link.getBoundingClientRect();
  const fitsBelow = target.bottom + box.offsetHeight + 8 < innerHeight;
  const rightmost = document.documentElement.clientWidth - box.offsetWidth - 8;
  box.style.left = `${Math.max(8, Math.min(target.left, rightmost))}px`;
  box.style.top = `${fitsBelow ? target.bottom + 4 : target.top - box.offsetHeight - 4}px`;
}

function startTooltips() {
  const box = element("div", { id: "code-tooltip", role: "tooltip", hidden: "" });
  document.body.append(box);
  /** @type {HTMLElement | null} */
  let wanted = null;
  let timer = 0;

  const refresh = async () => {
    const link = wanted;
    const entry = link instanceof HTMLAnchorElement && (await findEntry(siteRelative(link.href)));
    if (link !== wanted) return;
    if (entry) showTooltip(box, entry, link);
    else box.hidden = true;
  };
  /** @param {Event} event */
  const follow = (event) => {
    clearTimeout(timer);
    if (eventElement(event, "#code-tooltip")) return;
    wanted = eventElement(event, TOOLTIP_LINKS);
    timer = setTimeout(refresh, TOOLTIP_DELAY_MS);
  };
  document.addEventListener("mouseover", follow);
  document.addEventListener("focusin", follow);
  document.addEventListener("scroll", () => (box.hidden = true), { passive: true });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") box.hidden = true;
  });
}
