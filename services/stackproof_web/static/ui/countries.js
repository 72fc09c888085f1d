/** ISO 3166 countries, named by the browser. */

import { html } from "../view.js";
import { select } from "./forms.js";

const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
// Regions that browsers know and the standard does not assign. Kosovo, XK, is one that we take.
const UNASSIGNED = "AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ".split(" ");

/** @param {string} code */
export function countryName(code) {
  return names.of(code) ?? code;
}

/** @param {string | null} code */
export function countryTag(code) {
  return code && html`<abbr class="country" title=${countryName(code)}>${code}</abbr>`;
}

/**
 * @param {string} none What choosing no country is called.
 * @param {string | null} [chosen]
 * @param {(code: string) => void} [onChoose]
 */
export function countrySelect(none, chosen, onChoose) {
  const countries = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .filter((code) => names.of(code) && !UNASSIGNED.includes(code) && !isRetired(code))
    .map((code) => [code, countryName(code)])
    .sort((a, b) => a[1].localeCompare(b[1], "en"));
  return select({ name: "country" }, [["", none], ...countries], chosen, onChoose);
}

/** @param {string} code */
function isRetired(code) {
  return new Intl.Locale(`und-${code}`).region !== code;
}
