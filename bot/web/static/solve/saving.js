// Downloads: the answer as a picture, and the puzzle as text.
import { download } from "../shared/files.js";
import { sceneOf } from "./scene.js";

const [PAPER, INK] = ["#fff", "#131e33"]; // a typed grid is saved fit to print, whatever the theme
const STRENGTH = 0.4;
const LONGEST_SIDE = 4096; // pixels: the largest canvas that every phone can make

const stemOf = (puzzle) => puzzle.file.name.replace(/\.[^.]*$/, "") + (puzzle.pages > 1 ? `-${puzzle.page}` : "");

export function saveText(puzzle) {
  download(`${stemOf(puzzle)}.txt`, new Blob([puzzle.answer.text], { type: "text/plain" }));
}

export async function savePicture(puzzle) {
  const scene = sceneOf(puzzle);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(...scene.size));
  const [width, height] = scene.size.map((side) => Math.round(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  await paintBackdrop(pen, puzzle, scene);
  paintLines(pen, scene);
  if (!puzzle.picture) paintLetters(pen, puzzle.answer.grid, scene);
  canvas.toBlob((blob) => download(`${stemOf(puzzle)}-solved.png`, blob));
}

async function paintBackdrop(pen, { picture }, { size }) {
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, ...size);
  if (!picture) return;
  const image = Object.assign(new Image(), { src: picture.address });
  await image.decode();
  pen.drawImage(image, 0, 0, ...size);
}

/** The lines on show. Where the page shows one word at a time and none is lit, that is the first. */
function paintLines(pen, { shy }) {
  const words = [...document.querySelectorAll("#drawing .word")];
  const chosen = shy ? [words.find((word) => word.classList.contains("lit")) ?? words[0]].filter(Boolean) : words;
  Object.assign(pen, { globalAlpha: STRENGTH, lineCap: "round", lineJoin: "round" });
  for (const line of chosen.flatMap((word) => [...word.children])) {
    Object.assign(pen, { strokeStyle: getComputedStyle(line).stroke, lineWidth: line.getAttribute("stroke-width") });
    pen.stroke(new Path2D(`M${line.getAttribute("points")}`));
  }
  pen.globalAlpha = 1;
}

function paintLetters(pen, grid, { centres, pitch }) {
  const font = `600 ${pitch / 2}px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(pen, { font, fillStyle: INK, textAlign: "center", textBaseline: "middle" });
  grid.forEach((tiles, row) => {
    tiles.forEach((tile, column) => tile !== "." && pen.fillText(tile, ...centres[row][column]));
  });
}
