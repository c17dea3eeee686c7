// Starts the page. Without a script it still shows its figures and tables.

function startTheme() {
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const repaint = () => {
    colours = readColours();
    view.onChange();
  };
  systemIsDark.addEventListener("change", repaint);
  byId("theme").addEventListener("click", () => {
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches;
    root.dataset.theme = isDark ? "light" : "dark";
    repaint();
  });
}

document.body.classList.add("has-script");
startTheme();
startTables();
startStage();
