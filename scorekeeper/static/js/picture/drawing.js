// Lays out the result picture, from the `Picture` of presenters/picture.py. Lengths are in pixels.
import { drawChart } from "./chart.js";
import { COLOURS, createRoundedRectangle, drawAces, drawRankBadge, fillPath } from "./shapes.js";
import { drawText, fitText, SERIF } from "./text.js";

const WIDTH = 1080;
const CENTRE = WIDTH / 2;
const MARGIN = 72;
const PADDING = 24;
const PANEL_WIDTH = WIDTH - 2 * MARGIN;
const LEFT = MARGIN + 2 * PADDING;
const RIGHT = WIDTH - LEFT;
const ACES_TOP = 76;
const HEADER_TOP = 282;
const HEADER_GAP = 14;
const CHART_HEIGHT = 350;
const GAME_ROW_HEIGHT = 76;
const GAME_LABEL_WIDTH = 170;
const FOOTER_HEIGHT = 140;
const MAX_TALL_ROWS = 4;

/** @typedef {{rank: string, emojis: string, name: string, total: string, colour: number, won: boolean}} Row */
/**
 * @typedef {object} Picture
 * @property {string} heading
 * @property {string} summary
 * @property {string} highlight
 * @property {Row[]} rows
 * @property {import("./chart.js").Chart | null} chart
 * @property {{label: string, result: string}[]} games Those of an evening, in place of the chart.
 * @property {string} title
 * @property {string} date
 */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 */
function fitHeader(context, { heading, summary, highlight }) {
  const width = PANEL_WIDTH;
  const headingBox = { width, height: 176, size: 108, minSize: 44, weight: "700", family: SERIF };
  const highlightBox = { width, height: 92, size: 44, minSize: 30, weight: "italic 400", family: SERIF };
  const summaryBox = { width, height: 44, size: 34, minSize: 26, weight: "400" };
  return [
    { block: fitText(context, heading, headingBox), colour: COLOURS.gold },
    { block: fitText(context, highlight, highlightBox), colour: COLOURS.cream },
    { block: fitText(context, summary, summaryBox), colour: COLOURS.paleGreen },
  ].filter(({ block }) => block.lines.length);
}

/** @param {CanvasRenderingContext2D} context */
function drawBackground(context) {
  const { height } = context.canvas;
  // One flat colour: a dithered gradient would make the PNG many times larger.
  context.fillStyle = COLOURS.felt;
  context.fillRect(0, 0, WIDTH, height);
  context.fillStyle = "#ffffff0a";
  const rayCount = 18;
  for (let index = 0; index < rayCount; index++) {
    const angle = (2 * Math.PI * (index + 0.25)) / rayCount;
    context.beginPath();
    context.arc(CENTRE, HEADER_TOP, WIDTH + height, angle, angle + Math.PI / rayCount);
    context.lineTo(CENTRE, HEADER_TOP);
    context.fill();
  }
  Object.assign(context, { strokeStyle: COLOURS.feltBorder, lineWidth: 3 });
  context.stroke(createRoundedRectangle(28, 28, WIDTH - 56, height - 56, 36));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Row} row
 * @param {number} top
 * @param {number} height
 */
function drawRow(context, row, top, height) {
  const y = top + height / 2;
  if (row.won) {
    const band = createRoundedRectangle(MARGIN + PADDING, top + 3, PANEL_WIDTH - 2 * PADDING, height - 6, 20);
    fillPath(context, band, COLOURS.paleGold);
  }
  const radius = height * 0.3;
  drawRankBadge(context, row, { x: LEFT + radius, y, radius });
  const totalBox = { width: 300, height, size: Math.round(height * 0.56), minSize: 30, weight: "700" };
  const total = fitText(context, row.total, totalBox);
  drawText(context, total, { x: RIGHT, y, colour: COLOURS.ink, align: "right" });
  const emojiLeft = LEFT + 2 * radius + PADDING;
  const emojis = fitText(context, row.emojis, {
    width: 150,
    height,
    size: Math.round(height / 2),
    minSize: 24,
  });
  drawText(context, emojis, { x: emojiLeft, y, colour: COLOURS.ink, align: "left" });
  const x = emojiLeft + emojis.width + PADDING / 2;
  const width = RIGHT - total.width - PADDING - x;
  const nameBox = { width, height: height - 12, size: Math.round(height * 0.44), minSize: 18 };
  drawText(context, fitText(context, row.name, nameBox), { x, y, colour: COLOURS.ink, align: "left" });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture["games"][number]} game
 * @param {number} top
 */
function drawGameRow(context, { label, result }, top) {
  context.fillStyle = COLOURS.rule;
  context.fillRect(LEFT, top, RIGHT - LEFT, 2);
  const y = top + GAME_ROW_HEIGHT / 2;
  const box = { height: GAME_ROW_HEIGHT - 8, size: 32, minSize: 16 };
  const labelBlock = fitText(context, label, { ...box, width: GAME_LABEL_WIDTH - PADDING, weight: "400" });
  drawText(context, labelBlock, { x: LEFT, y, colour: COLOURS.grey, align: "left" });
  const resultBlock = fitText(context, result, { ...box, width: RIGHT - LEFT - GAME_LABEL_WIDTH });
  drawText(context, resultBlock, { x: RIGHT, y, colour: COLOURS.ink, align: "right" });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {number} y
 */
function drawFooter(context, { title, date }, y) {
  const box = { width: PANEL_WIDTH / 2 - PADDING, height: 48, size: 34, minSize: 22 };
  const titleBlock = fitText(context, title, { ...box, weight: "700", family: SERIF });
  drawText(context, titleBlock, { x: MARGIN + PADDING, y, colour: COLOURS.gold, align: "left" });
  const dateBlock = fitText(context, date, { ...box, size: 30, weight: "400" });
  drawText(context, dateBlock, { x: WIDTH - MARGIN - PADDING, y, colour: COLOURS.cream, align: "right" });
}

/**
 * Returns a canvas whose height follows from its content.
 * @param {Picture} picture
 */
export function drawPicture(picture) {
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { rows, chart, games } = picture;
  const header = fitHeader(context, picture);
  const panelTop = header.reduce((y, { block }) => y + block.height + HEADER_GAP, HEADER_TOP) + PADDING;
  const rowHeight = rows.length > MAX_TALL_ROWS ? 78 : 104;
  const chartTop = panelTop + 2 * PADDING + rows.length * rowHeight;
  const gamesTop = chartTop + (chart ? CHART_HEIGHT + PADDING : 0);
  const panelBottom = gamesTop + (games.length ? games.length * GAME_ROW_HEIGHT + PADDING / 2 : 0);
  canvas.width = WIDTH;
  canvas.height = Math.ceil(panelBottom + FOOTER_HEIGHT);

  drawBackground(context);
  drawAces(context, CENTRE, ACES_TOP);
  let top = HEADER_TOP;
  for (const { block, colour } of header) {
    drawText(context, block, { x: CENTRE, y: top + block.height / 2, colour });
    top += block.height + HEADER_GAP;
  }
  const panel = createRoundedRectangle(MARGIN, panelTop, PANEL_WIDTH, panelBottom - panelTop, 36);
  fillPath(context, panel, COLOURS.cream, 32);
  rows.forEach((row, index) => drawRow(context, row, panelTop + PADDING + index * rowHeight, rowHeight));
  if (chart) drawChart(context, chart, { left: LEFT, right: RIGHT, top: chartTop, height: CHART_HEIGHT });
  games.forEach((game, index) => drawGameRow(context, game, gamesTop + index * GAME_ROW_HEIGHT));
  drawFooter(context, picture, panelBottom + 58);
  return canvas;
}
