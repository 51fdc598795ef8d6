// Read-only copies of the Rules page and the rounds' pages, shown in a dialog while the server is unreachable.
import { getElement, getText } from "../dom.js";
import { buildButton, buildElement, createStyle } from "./elements.js";

/** @import {PageCopy} from "./types.js" */

const DIALOG_ID = "page-copy";
const SERVER_CONTROLS = "a.back, a.button, button, form, nav, #checker, .screen-only";

/**
 * Keeps the text and its styles, without the controls that need the server.
 * @param {string} html The whole page.
 * @param {string} version
 * @returns {PageCopy | undefined} Undefined if it is another site's page, such as a captive portal's.
 */
export function extractPageCopy(html, version) {
  // Parsing the <style> elements would violate this page's content security policy.
  const [, markup] = html.match(/<main class="page">(.*)<\/main>/s) ?? [];
  if (!markup) return undefined;
  const template = document.createElement("template");
  template.innerHTML = markup;
  const { content } = template;
  for (const element of content.querySelectorAll(SERVER_CONTROLS)) element.remove();
  if (!content.querySelector(".own-rules")) content.querySelector("#own-rules")?.remove();
  for (const link of content.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  const ownStyles = [...document.querySelectorAll("style")].map((style) => style.textContent);
  const styles = [...html.matchAll(/<style[^>]*>(.*?)<\/style>/gs)].map(([, css]) => css);
  return {
    version,
    html: template.innerHTML,
    styles: styles.filter((css) => !ownStyles.includes(css)).join(""),
  };
}

/**
 * @param {PageCopy} copy
 * @param {() => void} [editRound] For the one round that can be edited offline.
 */
export function showPageCopy({ html, styles }, editRound) {
  document.getElementById(DIALOG_ID)?.remove();
  const page = buildElement("div.page", {});
  page.innerHTML = html;
  const backButton = buildElement("button.icon-button", { "data-close": "", "aria-label": getText("close") });
  backButton.append(getElement("#leave svg").cloneNode(true));
  page.querySelector("header")?.prepend(backButton);
  page.querySelector("header")?.after(buildElement("p.muted", {}, getText("pageCopyNote")));
  const attributes = { id: DIALOG_ID, "aria-label": page.querySelector("h1")?.textContent ?? "" };
  const dialog = buildElement("dialog", attributes, createStyle(styles), page);
  if (editRound) {
    const button = buildButton("button.primary", getText("editRound"), editRound);
    button.dataset.close = "";
    page.append(buildElement("div.footer", {}, button));
  }
  // Its styles are not scoped, so they leave the document with it.
  dialog.addEventListener("close", () => dialog.remove());
  // page.js opens it, so that Back closes it.
  const opener = buildElement("button", { "data-open": DIALOG_ID, hidden: "" });
  document.body.append(dialog, opener);
  opener.click();
  opener.remove();
}
