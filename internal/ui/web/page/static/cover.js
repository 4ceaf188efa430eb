// The grid of cells over a map. Shades the rectangle that the ticked cells span, and makes the grid one stop for Tab.

/** @returns {HTMLInputElement[][]} the cells, row by row */
function gridRows() {
  return [...document.querySelectorAll(".cover-grid > div")].map((row) => [...row.querySelectorAll("input")]);
}

function listCells() {
  return gridRows().flatMap((cells, row) => cells.map((cell, column) => ({ cell, row, column })));
}

let tabStop = "A1";

function drawGrid() {
  const cells = listCells();
  const spans = document.querySelector('#cover [name="between"]:checked') !== null;
  const ticked = cells.filter(({ cell }) => cell.checked);
  const rows = ticked.map(({ row }) => row);
  const columns = ticked.map(({ column }) => column);
  for (const { cell, row, column } of cells) {
    const isBetween = isWithin(row, rows) && isWithin(column, columns);
    cell.classList.toggle("between", spans && isBetween);
    cell.tabIndex = cell.value === tabStop ? 0 : -1;
  }
}

/**
 * @param {number} n
 * @param {number[]} numbers
 */
function isWithin(n, numbers) {
  return n >= Math.min(...numbers) && n <= Math.max(...numbers);
}

/** @type {Record<string, [number, number] | undefined>} how many columns and rows each key moves by */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

document.addEventListener("keydown", (event) => {
  const arrow = arrows[event.key];
  const from = arrow && listCells().find(({ cell }) => cell === event.target);
  if (!arrow || !from) return;
  event.preventDefault();
  const next = gridRows()[from.row + arrow[1]]?.[from.column + arrow[0]];
  if (!next) return;
  tabStop = next.value;
  drawGrid();
  next.focus();
});

document.addEventListener("change", drawGrid);
document.addEventListener("shown", drawGrid);
drawGrid();
