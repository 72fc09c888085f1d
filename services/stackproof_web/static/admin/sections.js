/** The console's sections. To add one, add a line here and write its module. */

/** @import { Child } from "../view.js" */
/**
 * @typedef {"organiser" | "moderator" | "admin"} Role
 *
 * @typedef {object} Staff Who is using the console.
 * @property {string} id
 * @property {(role: Role) => boolean} has An admin has every role.
 * @property {boolean} runsTournaments As an organiser, or as a co-organiser, who needs no role.
 *
 * @typedef {import("../router.js").Visit & {staff: Staff}} Visit
 *   Its `params` are those of /admin/:section/:id/:part.
 * @typedef {(visit: Visit) => Child | Promise<Child>} View What it throws is shown in its place.
 *
 * @typedef {object} Section
 * @property {string} name Its part of the address.
 * @property {string} title
 * @property {(staff: Staff) => boolean} isFor
 * @property {() => Promise<{view: View}>} load
 */

/** @type {(name: string, title: string, isFor: Section["isFor"], load: Section["load"]) => Section} */
const section = (name, title, isFor, load) => ({ name, title, isFor, load });

/** @type {Record<"organisers" | "creators" | "moderators" | "admins", Section["isFor"]>} */
const FOR = {
  organisers: (staff) => staff.runsTournaments,
  creators: (staff) => staff.has("organiser"),
  moderators: (staff) => staff.has("moderator"),
  admins: (staff) => staff.has("admin"),
};

/** In the order of the navigation. /admin opens the first that the visitor may use. */
export const SECTIONS = [
  section("tournaments", "Tournaments", FOR.organisers, () => import("./tournaments/section.js")),
  section("seasons", "Seasons", FOR.creators, () => import("./seasons.js")),
  section("webhooks", "Webhooks", FOR.organisers, () => import("./webhooks/section.js")),
  section("runs", "Queue", FOR.moderators, () => import("./runs/section.js")),
  section("players", "Players", FOR.moderators, () => import("./players/section.js")),
  section("log", "Log", FOR.moderators, () => import("./log.js")),
  section("health", "Health", FOR.admins, () => import("./health.js")),
];
