/** One webhook: what it covers, a test, and its deliveries. */

import { useState } from "preact/hooks";
import { get, request, url } from "../../api.js";
import { navigate } from "../../router.js";
import { actionButton } from "../../ui/forms.js";
import { heading, localTime, userText } from "../../ui/labels.js";
import { pagedList } from "../../ui/paged-list.js";
import { shownOnce } from "../../ui/shown-once.js";
import { empty, plainSentence, toast } from "../../ui/states.js";
import { component, html } from "../../view.js";
import { ask, button } from "../prompts.js";
import { deliveryBadge, eventName, hostOf } from "./shapes.js";

/** @import { Delivery, Webhook } from "./shapes.js" */

const TEST_WAIT_SECONDS = 20;

/** @type {import("../../ui/table.js").Layout<Delivery>} */
const DELIVERIES = {
  label: "Deliveries",
  key: ({ id }) => id,
  columns: [
    {
      title: "Event",
      cell: ({ type, created_at }) =>
        html`${eventName(type)}<small class="remark">${localTime(created_at)}</small>`,
    },
    {
      title: "Status",
      cell: (delivery) => [deliveryBadge(delivery), failureOf(delivery)],
    },
    { title: "Attempts", kind: "figure", cell: ({ attempts }) => attempts },
    { title: "Id", kind: "end muted wide-only", cell: ({ id }) => html`<code>${id}</code>` },
  ],
};

export const WebhookPage = component((/** @type {{first: Webhook}} */ { first }) => {
  const [hook, setHook] = useState(first);
  const path = url`/admin/webhooks/${hook.id}`;

  async function sendTest() {
    /** @type {Delivery} */
    const sent = await request("POST", `${path}/test`, { query: { wait: TEST_WAIT_SECONDS } });
    if (sent.status === "delivered") toast("The test arrived.");
    else toast(plainSentence(sent.error ?? "the test is still waiting for its turn"), "bad");
    setHook(await get(path));
  }
  async function remove() {
    await request("DELETE", path);
    navigate("/admin/webhooks", { replace: true });
  }
  const confirm = () =>
    ask("Delete the webhook", { action: "Delete for good", tone: "danger", submit: remove });

  return html`<div class="row spread">
      ${heading("Webhook", hostOf(hook))}
      <div class="row">
        ${actionButton({ class: "primary" }, "Send a test", sendTest)}
        ${button("Delete", confirm, { class: "danger" })}
      </div>
    </div>
    ${first.secret && hook.format === "standard" && shownOnce("Signing secret", first.secret)}
    ${warnings(hook)}
    ${terms(hook)}
    <h2>Deliveries</h2>
    <div key=${hook.last_delivery?.id}>
      ${pagedList({
        what: "deliveries",
        path: `${path}/deliveries`,
        query: {},
        layout: DELIVERIES,
        isLive: true,
        whenEmpty: () => empty("Nothing has been sent yet"),
      })}
    </div>`;
});

/** @param {Webhook} hook */
function warnings({ disabled, links_to, links_are_local }) {
  return [
    disabled &&
      "The receiver said that it is gone, so it gets no events. A test that arrives enables it again.",
    links_are_local &&
      `Its links begin with ${links_to}, which opens only on the server itself. The operator can set STACKPROOF_PUBLIC_URL.`,
  ].map((text) => text && html`<p class="notice warn">${text}</p>`);
}

/** @param {Webhook} hook */
function terms(hook) {
  const tournament = hook.tournament
    ? html`<a href=${url`/admin/tournaments/${hook.tournament}`}>${userText(hook.tournament_name ?? "")}</a>`
    : "All that its owner runs";
  const rows = [
    ["URL", hook.url],
    ["Format", hook.format === "discord" ? "Discord messages" : "Signed JSON"],
    ["Owner", userText(hook.owner.username)],
    ["Tournament", tournament],
    ["Events", hook.events?.map(eventName).join(", ") ?? "All"],
  ];
  return html`<dl class="terms" style=${{ overflowWrap: "anywhere" }}>
    ${rows.map(([name, value]) => html`<div><dt class="eyebrow">${name}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}

/** @param {Delivery} delivery */
function failureOf({ error, next_attempt_at }) {
  const next = next_attempt_at && [" Next try: ", localTime(next_attempt_at), "."];
  return error && html`<small class="remark">${plainSentence(error)}${next}</small>`;
}
