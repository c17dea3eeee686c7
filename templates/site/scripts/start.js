// Starts each feature whose elements the page has.

/**
 * A click on a line number that links nowhere selects that line, ready for copying its URL.
 * @param {MouseEvent} event
 */
function selectLine(event) {
  const number = eventElement(event, ".listing > a[id]:not([href])");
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

function startPage() {
  const ids = ["theme-switch", "search-box", "side-nav", "nav-tree", "tree-switch"];
  const [theme, search, side, tree, menu] = ids.map((id) => document.getElementById(id));
  if (theme) startThemeSwitch(theme);
  if (search instanceof HTMLInputElement) new SearchBox(search);
  if (side && tree && menu) {
    startTree(tree);
    startSplitter(side);
    startDrawer(menu, tree);
  }
  if (document.body.hasAttribute("data-tooltips")) startTooltips();
  document.addEventListener("click", selectLine);
  document.addEventListener("click", foldIndex);
}

document.documentElement.classList.add("scripted");
restoreTheme();
restoreTreeWidth();
document.addEventListener("DOMContentLoaded", startPage);
