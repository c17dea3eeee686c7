// Dark mode. The page follows the system until the reader chooses otherwise.

/** The theme that the project has chosen, if it has. */
const siteTheme = document.documentElement.getAttribute("data-theme");

/** Applies the stored choice. It runs before the first paint, so that no page flashes. */
function restoreTheme() {
  const theme = recall("theme");
  if (theme) document.documentElement.setAttribute("data-theme", theme);
}

/** @returns {HTMLElement} */
function themeSwitch() {
  const button = element("button", { id: "theme-switch", class: "icon", title: "Light or dark" });
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const usualTheme = () => siteTheme ?? (systemIsDark.matches ? "dark" : "light");
  button.addEventListener("click", () => {
    const theme = (root.getAttribute("data-theme") ?? usualTheme()) === "dark" ? "light" : "dark";
    root.setAttribute("data-theme", theme);
    remember("theme", theme === usualTheme() ? null : theme);
  });
  return button;
}
