/** /admin: the console's frame. It offers the sections that the visitor's roles allow. */

import { ApiError, get } from "../api.js";
import { navigate, setAddress, setTitle, showPage } from "../router.js";
import { currentSession, loginPath, onSessionChange } from "../session.js";
import { empty, failure, loading } from "../ui/states.js";
import { html, show } from "../view.js";
import { SECTIONS } from "./sections.js";

/** @import { Child } from "../view.js" */
/** @import { Section, Staff } from "./sections.js" */

/** @type {import("../router.js").Mount} */
export async function mount(root, visit) {
  const { params, signal } = visit;
  const session = currentSession();
  if (!session) return navigate(loginPath(), { replace: true });
  onSessionChange(() => {
    // A log-in that has ended leaves the page as it is, so that what was typed can be copied.
    const now = currentSession();
    if (now && now.id !== session.id) showPage();
  }, signal);

  addEventListener("click", ignoreSecondClick, { signal, capture: true });

  const staff = await fetchStaff(signal);
  const offered = SECTIONS.filter((section) => section.isFor(staff));
  const current = offered.find(({ name }) => name === (params.section ?? offered[0].name));
  /** @param {Child} content */
  const draw = (content) => show(root, frame(offered, current, content), signal);
  if (!current) return draw(notOffered(offered, params.section));

  if (!params.section) setAddress(`/admin/${current.name}`);
  setTitle(`${current.title} · Console`);
  draw(loading(current.title.toLowerCase()));
  const { view } = await current.load();
  try {
    draw(await view({ ...visit, staff }));
  } catch (error) {
    if (!signal.aborted) draw(failure(error, showPage));
  }
}

/**
 * After a quick answer, the second half of a double click would act again, or press whichever
 * button has taken the first one's place.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  if (event.detail < 2 || !button || button.closest(".replay-controls")) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Staff>}
 */
async function fetchStaff(signal) {
  const { id, roles } = await get("/accounts/me", { signal });
  /** @type {Staff["has"]} */
  const has = (role) => roles.includes(role) || roles.includes("admin");
  return { id, has, runsTournaments: has("organiser") || (await coOrganises(signal)) };
}

/** @param {AbortSignal} signal */
async function coOrganises(signal) {
  try {
    await get("/admin/tournaments", { query: { limit: 1 }, signal });
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 403) return false;
    throw error;
  }
}

/**
 * @param {Section[]} offered
 * @param {Section | undefined} current
 * @param {Child} content
 */
function frame(offered, current, content) {
  const links = offered.map(
    (section) =>
      html`<a href="/admin/${section.name}" aria-current=${section === current && "page"} ref=${section === current ? reveal : null}>${section.title}</a>`,
  );
  return html`<div class="stack console">
    ${links.length > 0 && html`<nav class="console-sections" aria-label="Console">${links}</nav>`}
    ${content}
  </div>`;
}

/** On a phone the sections are one row that scrolls. @param {HTMLElement | null} link */
function reveal(link) {
  requestAnimationFrame(() => link?.parentElement?.scrollTo(link.offsetLeft - innerWidth / 2, 0));
}

/**
 * @param {Section[]} offered
 * @param {string | undefined} asked
 */
function notOffered(offered, asked) {
  if (offered.length && !SECTIONS.some(({ name }) => name === asked))
    return empty("No such page", "The console has no section at this address.");
  const title = offered.length ? "Your role does not include this" : "The console is for staff";
  return empty(title, "An admin can make you an organiser, a moderator or an admin.");
}
