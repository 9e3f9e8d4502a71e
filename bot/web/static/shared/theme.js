import { byId } from "./dom.js";
import { changeSetting } from "./storage.js";

const root = document.documentElement;
const button = byId("theme");

export function showTheme(theme) {
  root.dataset.theme = theme === "light" ? "light" : "dark";
  button.setAttribute("aria-pressed", theme === "light");
}

showTheme(root.dataset.theme);
button.addEventListener("click", () => {
  showTheme(root.dataset.theme === "light" ? "dark" : "light");
  changeSetting("theme", root.dataset.theme);
});
