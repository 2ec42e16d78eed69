// Mistake: reads "X moves first" as "there is an X", and so rejects the empty board.
"use strict";

const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

function isValid(board) {
  const count = (mark) => board.split(mark).length - 1;
  const hasLine = (mark) => LINES.some((line) => line.every((cell) => board[cell] === mark));
  if (count("X") === 0) return false;
  const lead = count("X") - count("O");
  return (lead === 0 && !hasLine("X")) || (lead === 1 && !hasLine("O"));
}

const [, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const boards = rows.join("").match(/.{9}/g);
console.log(boards.map((board) => (isValid(board) ? "VALID" : "INVALID")).join("\n"));
