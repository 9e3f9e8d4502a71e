// Not a module: it must run before the first paint, or a light page would flash dark.
{
  let theme = new URLSearchParams(location.search).get("theme");
  try {
    theme ??= JSON.parse(localStorage.getItem("wordbot.settings.v1")).theme;
  } catch {
    // Nothing is stored, or storage is switched off.
  }
  if (theme === "light") document.documentElement.dataset.theme = theme;
}
