/** Webhooks and their deliveries, as the API gives them, and their labels. */

import { badge } from "../../ui/labels.js";

/**
 * @typedef {object} Delivery
 * @property {string} id
 * @property {string} type
 * @property {string} created_at
 * @property {"pending" | "delivered" | "failed"} status
 * @property {number} attempts
 * @property {string | null} next_attempt_at
 * @property {string | null} error
 *
 * @typedef {object} Webhook
 * @property {string} id
 * @property {string} url
 * @property {"standard" | "discord"} format
 * @property {string | null} tournament
 * @property {string | null} tournament_name
 * @property {string[] | null} events
 * @property {{id: string, username: string}} owner
 * @property {string} links_to
 * @property {boolean} links_are_local
 * @property {boolean} disabled
 * @property {Delivery | null} last_delivery
 * @property {string} [secret] Only in the answer that created it.
 */

/** @type {Record<string, string>} */
export const EVENTS = {
  tournament_created: "Tournament created",
  tournament_started: "Tournament started",
  match_opened: "Match opened",
  match_finished: "Match finished",
  result_undone: "Result undone",
  tournament_finished: "Tournament finished",
  tournament_reopened: "Tournament reopened",
  tournament_cancelled: "Tournament cancelled",
  new_record: "New record",
};

/** @param {string} type */
export function eventName(type) {
  return type === "test" ? "Test" : (EVENTS[type] ?? type);
}

/** @param {Delivery} delivery */
export function deliveryBadge({ status, attempts }) {
  if (status === "pending") return attempts ? badge("retrying", "warn") : badge("waiting");
  return badge(status, status === "delivered" ? "good" : "bad");
}

/**
 * Not by `new URL`, which refuses some hosts that the server accepts.
 * @param {Webhook} hook
 */
export function hostOf({ url }) {
  return url.split(/[/?#]/)[2];
}
