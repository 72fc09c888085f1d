/** /admin/webhooks: listing and creating webhooks. */

import { useState } from "preact/hooks";
import { get, getAll, post, url } from "../../api.js";
import { setAddress } from "../../router.js";
import { field, form, select } from "../../ui/forms.js";
import { badge, heading, userText } from "../../ui/labels.js";
import { pagedList } from "../../ui/paged-list.js";
import { empty } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { deliveryBadge, EVENTS, hostOf } from "./shapes.js";
import { WebhookPage } from "./webhook.js";

/** @import { Tournament } from "../../tournaments/shapes.js" */
/** @import { Webhook } from "./shapes.js" */

/** @type {import("../../ui/table.js").Layout<Webhook>} */
const LAYOUT = {
  label: "Webhooks",
  key: ({ id }) => id,
  columns: [
    {
      title: "Receiver",
      cell: (hook) =>
        html`<a class="player" href=${url`/admin/webhooks/${hook.id}`}>${hostOf(hook)}</a>
          <small class="remark">${hook.url}</small>`,
    },
    { title: "Tournament", cell: (hook) => userText(hook.tournament_name ?? "All") },
    { title: "Owner", kind: "wide-only", cell: ({ owner }) => userText(owner.username) },
    {
      title: "Latest",
      kind: "end",
      cell: ({ disabled, last_delivery }) =>
        disabled ? badge("disabled", "bad") : last_delivery && deliveryBadge(last_delivery),
    },
  ],
};

/** @type {import("../sections.js").View} */
export async function view({ params, signal, staff }) {
  if (!params.id) return webhookList();
  if (params.id !== "new")
    return WebhookPage({ first: await get(url`/admin/webhooks/${params.id}`, { signal }) });
  const unfinished = await Promise.all(
    ["running", "registration"].map((status) =>
      getAll("/admin/tournaments", { query: { status }, signal }),
    ),
  );
  return NewWebhook({ tournaments: unfinished.flat(), isAdmin: staff.has("admin") });
}

function webhookList() {
  const advice = "A webhook posts matches, results and records to Discord or to your own tools.";
  return html`<div class="row spread">
      ${heading("Console", "Webhooks")}
      <a class="button primary" href="/admin/webhooks/new">New webhook</a>
    </div>
    ${pagedList({
      what: "webhooks",
      path: "/admin/webhooks",
      query: {},
      layout: LAYOUT,
      isLive: true,
      whenEmpty: () => empty("No webhooks yet", advice),
    })}`;
}

/** @typedef {{tournaments: Tournament[], isAdmin: boolean}} Choices */
const NewWebhook = component((/** @type {Choices} */ { tournaments, isAdmin }) => {
  const [created, setCreated] = useState(/** @type {Webhook | null} */ (null));
  if (created) return WebhookPage({ first: created });

  /** @param {Record<string, string>} values */
  async function submit(values) {
    const chosen = Object.keys(EVENTS).filter((type) => values[type]);
    const events = chosen.length < Object.keys(EVENTS).length ? chosen : null;
    const tournament = values.tournament || null;
    const hook = await post("/admin/webhooks", { url: values.url, tournament, events });
    // Not `navigate`: the secret is in this answer alone.
    setAddress(url`/admin/webhooks/${hook.id}`);
    setCreated(hook);
  }
  const scopes = [
    ["", isAdmin ? "Every tournament, and every record" : "Every tournament that you run"],
    ...tournaments.map(({ id, name }) => [id, name]),
  ];
  const boxes = Object.entries(EVENTS).map(([type, label]) =>
    field(label, html`<input type="checkbox" name=${type} defaultChecked />`),
  );
  const fields = [
    field(
      "URL",
      html`<input name="url" inputmode="url" required autocomplete="off" spellcheck=${false} />`,
      "Your own receiver's, or a Discord channel's: Edit Channel, Integrations, Webhooks.",
    ),
    field("Tournament", select({ name: "tournament" }, scopes)),
    html`<div class="fields" role="group" aria-label="Events">${boxes}</div>`,
  ];
  return html`${heading("Console", "New webhook")}
    <div class="panel narrow-form">${form({ action: "Create webhook", submit }, fields)}</div>`;
});
