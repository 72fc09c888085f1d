/** /admin/tournaments: which page an address under it shows. */

import { tournamentList } from "./list.js";
import { tournamentPage } from "./page.js";
import { newTournament } from "./planning.js";

/** @type {import("../sections.js").View} */
export function view(visit) {
  const { params, staff } = visit;
  if (!params.id) return tournamentList(staff);
  return params.id === "new" ? newTournament(visit) : tournamentPage(visit);
}
