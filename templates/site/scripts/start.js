// Starts each feature whose elements the page has.

/**
 * A click on a line number that links nowhere selects that line, ready for copying its URL.
 * @param {MouseEvent} event
 */
function selectLine(event) {
  const number = eventElement(event, ".listing a[id]:not([href])");
  if (number) location.hash = number.id;
}

/**
 * The buttons above an index tree open or close all of it.
 * @param {MouseEvent} event
 */
function foldIndex(event) {
  const button = eventElement(event, ".tree-controls button");
  if (!button) return;
  for (const branch of document.querySelectorAll(".directory details")) {
    branch.toggleAttribute("open", button.getAttribute("value") === "open");
  }
}

/**
 * Lets a keyboard pass over the tree.
 * @returns {HTMLElement}
 */
function skipLink() {
  const href = `${location.href.split("#")[0]}#doc-content`;
  return element("a", { class: "skip", href }, "Skip to content");
}

/**
 * The page's place in the tree is the end of its breadcrumb, or else its tab.
 * @returns {string}
 */
function currentNodeUrl() {
  const link =
    document.querySelector(".breadcrumb a:last-child") ??
    document.querySelector(".bar nav [aria-current]");
  return link?.getAttribute("href") ?? "";
}

function startPage() {
  const search = document.getElementById("search-box");
  const side = document.getElementById("side-nav");
  const bar = document.querySelector("body > .bar");
  bar?.append(themeSwitch());
  if (search instanceof HTMLInputElement) new SearchBox(search);
  if (side) {
    const tree = side.appendChild(element("nav", { id: "nav-tree", "aria-label": "Tree" }));
    startTree(tree, currentNodeUrl());
    startSplitter(side);
    bar?.prepend(drawerSwitch(tree));
    document.body.prepend(skipLink());
  }
  if (!document.body.hasAttribute("data-no-tooltips")) startTooltips();
  document.addEventListener("click", selectLine);
  document.addEventListener("click", foldIndex);
}

document.documentElement.classList.add("scripted");
restoreTheme();
restoreTreeWidth();
document.addEventListener("DOMContentLoaded", startPage);
