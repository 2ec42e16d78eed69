// Mistake: forgets the diagonal from the top right to the bottom left.
"use strict";

const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8]];

function result(board) {
  const hasLine = (mark) => LINES.some((line) => line.every((cell) => board[cell] === mark));
  const winner = ["X", "O"].find(hasLine);
  if (winner) return `${winner} wins`;
  return board.includes(".") ? "Unfinished" : "Draw";
}

const [attempts, ...numbers] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const board = Array(9).fill(".");
let moves = 0;
for (let i = 0; i < attempts && result(board) === "Unfinished"; i++) {
  const [row, column] = numbers.slice(2 * i, 2 * i + 2);
  const cell = 3 * (row - 1) + column - 1;
  if (row < 1 || row > 3 || column < 1 || column > 3 || board[cell] !== ".") continue;
  board[cell] = "XO"[moves++ % 2];
}
console.log([...board.join("").match(/.../g), result(board)].join("\n"));
