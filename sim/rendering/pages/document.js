// A table too wide for the screen or the paper puts its intervals under their figures.
// If that is not enough, it becomes a card for each row, so that no figure is cut off.
// So does one that fits a phone only by squeezing its long texts into a few letters a line.
const PHONE = 450;
const LONG_TEXT = 160; // the least pixels across

function overflows(table) {
  const room = table.parentElement.clientWidth;
  const squeezed = (cell) => cell.offsetWidth < LONG_TEXT && cell.textContent;
  const texts = room && room < PHONE ? [...table.querySelectorAll("td.text.long, td.remark")] : [];
  return table.offsetWidth > room || texts.some(squeezed);
}

function fitTables() {
  const tables = [...document.querySelectorAll(".scroll > table")];
  tables.forEach((table) => (table.className = ""));
  for (const look of ["tight", "cards"]) {
    const wide = tables.filter(overflows);
    wide.forEach((table) => (table.className = look));
  }
}

// Paper cannot be unfolded, so what is folded opens for the time of printing.
let openedForPaper = [];
matchMedia("print").addEventListener("change", fitTables);
addEventListener("beforeprint", () => {
  openedForPaper = [...document.querySelectorAll("details:not([open])")];
  openedForPaper.forEach((fold) => (fold.open = true));
});
addEventListener("afterprint", () => openedForPaper.forEach((fold) => (fold.open = false)));

// A phone resizes the window's height as it scrolls, which changes nothing for a table.
let fittedWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== fittedWidth) fitTables();
  fittedWidth = innerWidth;
});
document.addEventListener("toggle", fitTables, true);
fitTables();
