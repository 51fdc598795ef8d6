// The table of rounds, with those of the queue marked as provisional.
import { getSeat } from "../commands.js";
import { gameUrl } from "../connection.js";
import { getText } from "../dom.js";
import { formatNumber, formatSigned } from "../pad.js";
import { openDraftById } from "../review.js";
import { navigate } from "../store.js";
import { buildElement, describeList } from "./elements.js";

/** @import {Game, Row, Side} from "./types.js" */

const MAX_WIDE_SIDES = 4;

/** @param {Side} side */
export const getColourClass = ({ seats }) => `c${getSeat({ seat: seats[0] }).colour}`;

/**
 * @param {Side[]} sides
 * @param {Row} row
 */
function buildSheetRow(sides, { number, scores, totals, sideOut, position, item }) {
  const href = item ? `#round=${item.draftId}` : `${gameUrl}rounds/${position}/`;
  const link = buildElement(
    "a",
    { href, "aria-label": getText("round", { number }) },
    totals ? String(number) : "?",
  );
  if (item) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      if (item.reviewRound) openDraftById(item.reviewRound);
      else navigate({ round: item.draftId });
    });
  }
  const cells = sides.map(({ seats }, index) => {
    const score = scores[index] ?? null;
    if (score === null) return buildElement("td", {});
    const isUnscored = seats.some((seat) => item?.saved?.scores[seat] === null);
    const star =
      index === sideOut && buildElement("i", { role: "img", "aria-label": getText("wentOut") }, "★ ");
    const points = buildElement("small", {}, star, isUnscored ? "…" : formatSigned(score));
    return buildElement("td", {}, points, totals && formatNumber(totals[index]));
  });
  const mark = item && buildElement("span.visually-hidden", {}, getText("provisional"));
  const heading = buildElement("th", { scope: "row" }, link, mark);
  return buildElement(`tr.${item ? "provisional" : ""}`, {}, heading, ...cells);
}

/**
 * @param {Game} game
 * @param {boolean} isCurrent
 */
export function buildSheet({ sides, rows }, isCurrent) {
  const headings = sides.map((side) =>
    buildElement(
      `th.${getColourClass(side)}`,
      { scope: "col" },
      buildElement(
        "i",
        { "aria-hidden": "true" },
        side.seats.map((seat) => getSeat({ seat }).emoji).join(""),
      ),
      buildElement("span", {}, side.name),
    ),
  );
  const corner = buildElement(
    "th",
    { scope: "col" },
    buildElement("span.visually-hidden", {}, getText("rounds")),
  );
  const table = buildElement(
    `table.sheet.${sides.length > MAX_WIDE_SIDES ? "dense" : ""}`,
    {},
    buildElement("thead", {}, buildElement("tr", {}, corner, ...headings)),
    buildElement("tbody", {}, ...rows.map((row) => buildSheetRow(sides, row)).reverse()),
  );
  const legend = rows.some(({ sideOut }) => sideOut !== null) ? `★ ${getText("wentOut")} · ` : "";
  const winnerNames = sides.filter(({ won }) => won).map(({ name }) => name);
  const title = [getText("earlierGame"), describeList("confirmedWin", "names", winnerNames)].filter(Boolean);
  return buildElement(
    "section.panel",
    {},
    !isCurrent && buildElement("p.earlier-game", {}, title.join(" · ")),
    buildElement("div.scroll", { role: "group", "aria-label": getText("rounds"), tabindex: 0 }, table),
    isCurrent && buildElement("small", {}, legend + getText("tapToEdit")),
  );
}
