// Draws a ranking as a picture. The browser does it, since only it has fonts for every script's names.
const [WIDTH, MARGIN, GAP, HEAD, PODIUM, FOOT] = [1080, 56, 16, 240, 600, 150];
// The same on every phone, light or dark: it is looked at on other people's.
const COLOURS = {
  felt: "#123f31", lit: "#1f6a51", ink: "#f7f3e6", soft: "#c9ded3", step: "#ffffff22", well: "#00000040", line: "#ffffff1c",
  gold: "#f0bd45", goldLit: "#fbe39a", onGold: "#1d1500", up: "#9ceabf", down: "#ffc0b5",
};
// How far a text may shrink to fit.
const SMALLEST = 0.65;
const STEPS = { 1: 280, 2: 220, 3: 180 };
// A long list gets more columns and lower rows, since chats shrink a tall picture.
const LAYOUTS = [{ upTo: 9, columns: 1, row: 96 }, { upTo: 60, columns: 2, row: 80 }, { upTo: Infinity, columns: 3, row: 52 }];

const graphemes = (text) => [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
const moneyColour = (way) => (way > 0 ? COLOURS.up : way < 0 ? COLOURS.down : COLOURS.ink);

// Writes centred on the height y, smaller until it fits, and then shorter unless it must stay `whole`.
// Returns the width taken.
function write(pen, text, x, y, { size, colour = COLOURS.ink, weight = 700, serif, align = "center", room = WIDTH - 2 * MARGIN, whole }) {
  const page = getComputedStyle(document.body);
  const family = serif ? page.getPropertyValue("--serif") : page.fontFamily;
  const [width, smallest] = [() => pen.measureText(text).width, whole ? 1 : size * SMALLEST];
  do pen.font = `${weight} ${size}px ${family}`;
  while (width() > room && --size >= smallest);
  // By whole characters, so that no accent or emoji is cut in two.
  for (const left = graphemes(text); width() > room && left.pop(); ) text = `${left.join("")}…`;
  Object.assign(pen, { fillStyle: colour, textAlign: align });
  // Fenced off, so that a right-to-left name keeps its own order.
  if (text) pen.fillText(`\u2068${text}\u2069`, x, y + size * 0.35);
  return width();
}

// A name that would be cut goes on two lines, parted at the space nearest its middle.
function writeName(pen, name, x, y, style) {
  pen.font = `700 ${style.size * SMALLEST}px ${getComputedStyle(document.body).fontFamily}`;
  if (pen.measureText(name).width <= style.room) return write(pen, name, x, y, style);
  const letters = graphemes(name);
  const fromMiddle = (place) => Math.abs(place - letters.length / 2) - (/[ -]/.test(letters[place - 1]) ? letters.length / 4 : 0);
  const [cut] = [...letters.keys()].sort((one, other) => fromMiddle(one) - fromMiddle(other));
  const size = style.size * SMALLEST;
  [letters.slice(0, cut), letters.slice(cut)].forEach((line, index) => write(pen, line.join("").trim(), x, y + (index - 0.5) * size * 1.1, { ...style, size }));
}

function box(pen, fill, ...shape) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(...shape);
  pen.fill();
}

function disc(pen, fill, x, y, radius) {
  box(pen, fill, x - radius, y - radius, 2 * radius, 2 * radius, radius);
}

function drawInitial(pen, { name, colour }, x, y, radius) {
  const sample = Object.assign(document.createElement("span"), { className: `initial colour-${colour}` });
  document.body.append(sample);
  const { backgroundColor, color } = getComputedStyle(sample);
  sample.remove();
  disc(pen, backgroundColor, x, y, radius);
  write(pen, graphemes(name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "")[0] ?? "", x, y, { size: radius, colour: color });
}

function drawPodium(pen, rows, floor) {
  const width = (WIDTH - 2 * MARGIN + GAP) / Math.max(rows.length, 3) - GAP;
  const left = (WIDTH - rows.length * (width + GAP) + GAP) / 2;
  // The second stands to the winner's left.
  [...rows.slice(1, 2), rows[0], ...rows.slice(2)].forEach((row, index) => {
    const [x, top, won, room] = [left + index * (width + GAP), floor - STEPS[row.place], row.place === 1, width - 20];
    const [middle, radius] = [x + width / 2, won ? 92 : 70];
    const gold = pen.createLinearGradient(0, top, 0, floor);
    gold.addColorStop(0, COLOURS.goldLit);
    gold.addColorStop(0.6, COLOURS.gold);
    box(pen, won ? gold : COLOURS.step, x, top, width, STEPS[row.place], [28, 28, 0, 0]);
    disc(pen, COLOURS.ink, middle, top - 88 - radius, radius + 6);
    drawInitial(pen, row, middle, top - 88 - radius, radius);
    writeName(pen, row.name, middle, top - 42, { size: won ? 54 : 46, room });
    const on = (colour) => (won ? COLOURS.onGold : colour);
    write(pen, String(row.place), middle, top + (won ? 66 : 46), { size: won ? 96 : 62, serif: true, colour: on(COLOURS.ink) });
    write(pen, row.figure, middle, top + (won ? 154 : 106), { size: won ? 54 : 42, colour: on(moneyColour(row.way)), room, whole: true });
    write(pen, row.note, middle, top + (won ? 154 : 106) + (row.figure ? (won ? 56 : 44) : 0), { size: 30, weight: 400, colour: on(COLOURS.soft), room, whole: true });
  });
}

function drawRow(pen, row, x, top, width, height) {
  const [y, size, right] = [top + height / 2, height * 0.44, x + width - height * 0.3];
  write(pen, String(row.place), x + height * 0.5, y, { size, serif: true, colour: row.place === 1 ? COLOURS.gold : COLOURS.soft, room: height * 0.7 });
  drawInitial(pen, row, x + height * 1.25, y, height * 0.32);
  const left = x + height * 1.75;
  let taken = write(pen, row.figure, right, y, { size: size * 0.9, align: "right", colour: moneyColour(row.way), room: width * 0.3, whole: true });
  if (taken) taken += GAP;
  if (width > WIDTH / 2) taken += write(pen, row.note, right - taken, y, { size: 28, weight: 400, align: "right", colour: COLOURS.soft, room: width * 0.27, whole: true });
  writeName(pen, row.name, left, y, { size, weight: 600, align: "left", room: right - taken - left - GAP });
}

export function drawCard({ title, subtitle, rows }) {
  // The steps hold four at most, and those who tie stand on them together or not at all.
  const onSteps = rows.filter(({ place }) => place < Math.min(4, rows[4]?.place ?? 4));
  const others = rows.slice(onSteps.length);
  const { columns, row } = LAYOUTS.find(({ upTo }) => others.length <= upTo);
  const [down, floor] = [Math.ceil(others.length / columns), HEAD + (onSteps.length && PODIUM)];
  const listed = down * row + (down ? 2 * GAP : 28);
  const height = floor + listed + FOOT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const felt = pen.createRadialGradient(WIDTH / 2, 420, 0, WIDTH / 2, 420, 900);
  felt.addColorStop(0, COLOURS.lit);
  felt.addColorStop(1, COLOURS.felt);
  box(pen, felt, 0, 0, WIDTH, height, 0);
  write(pen, title, WIDTH / 2, 110, { size: 84, serif: true });
  write(pen, subtitle, WIDTH / 2, 192, { size: 38, weight: 400, colour: COLOURS.soft });
  if (onSteps.length) drawPodium(pen, onSteps, floor);
  box(pen, COLOURS.well, MARGIN, floor, WIDTH - 2 * MARGIN, listed, onSteps.length ? [0, 0, 28, 28] : 28);
  const width = (WIDTH - 2 * MARGIN) / columns;
  others.forEach((one, index) => {
    const [x, top] = [MARGIN + Math.floor(index / down) * width, floor + GAP + (index % down) * row];
    if (index % down) box(pen, COLOURS.line, x + GAP, top, width - 2 * GAP, 2, 0);
    drawRow(pen, one, x, top, width, row);
  });
  write(pen, "Scorekeeper", WIDTH / 2, height - FOOT / 2, { size: 40, serif: true, colour: COLOURS.gold });
  return canvas;
}
