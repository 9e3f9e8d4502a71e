// The component draws the grid and judges the mouse. It has no list of its own, so a plain one stands beside it.
import React, { useState } from "react";
import ReactDOM from "react-dom";
import { WordPuzzleComponent } from "word-search-puzzle/WordPuzzleComponent";

const answerWords = ["harbour", "anchor", "mast", "rudder", "deck", "keel"];
const rows = ["harbourzp", "xnwqvjtkg", "mcyfzbwes", "ahgrudder", "sovpxeqlw", "trbnycfzm", "gwqsvkpxt", "zfymbnwgv"];
const design = {
  backgroundColor: "#17624a",
  hoveredBackgroundColor: "#2aa37c",
  selectedBackgroundColor: "white",
  markedBackgroundColor: "#1f8fd6",
  foreColor: "white",
  hoveredForeColor: "white",
  selectedForeColor: "#17624a",
  markedForeColor: "white",
  fontSize: "2rem",
};

function Game() {
  const [isSelecting, setIsSelecting] = useState(false);
  const [selectedLetters, setSelectedLetters] = useState([]);
  const [markedLetters, setMarkedLetters] = useState([]);
  window.marked = markedLetters.map(({ row, column }) => [row, column]);
  const state = { isSelecting, setIsSelecting, selectedLetters, setSelectedLetters, markedLetters, setMarkedLetters };
  const puzzle = { answerWords, matrix: rows.map((row) => [...row]), availablePaths: ["left2right", "top2bottom"] };
  return (
    <>
      <WordPuzzleComponent design={design} options={{ ...state, ...puzzle }} />
      <div>{answerWords.map((word) => <p key={word}>{word}</p>)}</div>
    </>
  );
}

window.strays = 0;
addEventListener("mousedown", (event) => (window.strays += !event.target.closest("td")), true);
ReactDOM.render(<Game />, document.getElementById("game"));
