// Hover boxes for the links in code. They are shared by all pages, in files chosen by URL.

/**
 * @typedef {[name: string, declaration: string, brief: string, place: string,
 *   placeUrl: string]} Tooltip
 */

const TOOLTIP_LINKS = ".listing a[href]:not([id]), .fragment a[href]:not([id]), .memproto a[href]";
const TOOLTIP_DELAY_MS = 150;

/**
 * The hash that the generator uses to spread tooltips over files: h = 33h + byte.
 * @param {string} text
 * @returns {number}
 */
function tooltipHash(text) {
  let hash = 5381;
  for (const byte of new TextEncoder().encode(text)) hash = (Math.imul(hash, 33) + byte) >>> 0;
  return hash;
}

/**
 * @param {string} url Relative to the site.
 * @returns {Promise<Tooltip | undefined>}
 */
async function findTooltip(url) {
  /** @type {number} */
  const fileCount = await loadData("tooltips");
  /** @type {Record<string, Tooltip>} */
  const tooltips = await loadData(`tooltips-${tooltipHash(url) % fileCount}`);
  return tooltips[url];
}

/**
 * @param {HTMLElement} box
 * @param {Tooltip} tooltip
 * @param {HTMLAnchorElement} link
 */
function showTooltip(box, [name, declaration, brief, place, placeUrl], link) {
  box.replaceChildren(element("div", { class: "ttname" }, element("a", { href: link.href }, name)));
  if (declaration) box.append(element("div", { class: "ttdeci" }, declaration));
  if (brief) box.append(element("div", { class: "ttdoc" }, brief));
  if (place) {
    const where = placeUrl ? element("a", { href: siteRoot + placeUrl }, place) : place;
    box.append(element("div", { class: "ttdef" }, "Definition: ", where));
  }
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
    const tooltip = link instanceof HTMLAnchorElement && (await findTooltip(siteRelative(link.href)));
    if (link !== wanted) return;
    if (tooltip) showTooltip(box, tooltip, link);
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
