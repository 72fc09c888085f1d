/** /admin/tournaments: which page an address under it shows. */

import { tournamentList } from "./list.js";

/** @type {import("../sections.js").View} */
export function view({ staff }) {
  return tournamentList(staff);
}
