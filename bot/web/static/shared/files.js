// Files coming in, by drop, paste or the chooser, and going out.
import { byId, html } from "./dom.js";

/** Calls `take(files)`. The page has an input #file, and buttons of the class "choose" that open it. */
export function onFiles(take) {
  const input = byId("file");
  const dropping = (on) => document.body.classList.toggle("dropping", on);
  const receive = (event, { files }) => {
    if (!files.length) return;
    event.preventDefault();
    take([...files]);
  };

  for (const button of document.querySelectorAll(".choose")) button.addEventListener("click", () => input.click());
  input.addEventListener("change", (event) => {
    receive(event, input);
    input.value = ""; // so that choosing the same file again is a change
  });
  addEventListener("paste", (event) => {
    // A spreadsheet copies its cells both as text and as a picture. In a text box, the text is meant.
    if (event.target.tagName !== "TEXTAREA" || !event.clipboardData.getData("text").includes("\t")) {
      receive(event, event.clipboardData);
    }
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    dropping(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || dropping(false));
  addEventListener("drop", (event) => {
    dropping(false);
    receive(event, event.dataTransfer);
  });
}

/** The request that carries a file. One over the limit is refused here: the server would only hang up on it. */
export function upload(file, fields = {}) {
  const { maxBytes, tooLarge } = byId("file").dataset;
  if (file.size > Number(maxBytes)) throw new Error(tooLarge);
  const body = new FormData();
  body.set("file", file);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return { method: "POST", body };
}

export function download(name, blob) {
  const link = html("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
