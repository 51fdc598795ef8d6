/** @import {Content} from "./types.js" */

/** @type {Content} */
export const BLANK_CONTENT = {
  byPoints: false,
  table: [],
  hand: [],
  swipes: [],
  points: "",
  pointsApart: false,
  handPoints: "",
  wentOut: false,
  floating: false,
  allAtOnce: false,
  adjustment: 0,
  note: "",
  done: false,
};
