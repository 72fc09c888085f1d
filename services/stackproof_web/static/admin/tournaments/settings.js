/** A tournament's settings as the fields of a form, and back. */

/**
 * @typedef {"text" | "paragraphs" | "number" | "moment" | "switch" | "choice" | "names"} Kind
 * @typedef {Record<string, string>} Texts What is in each field, by its name.
 *
 * @typedef {object} Setting
 * @property {string} name The API's. A dot separates an object from one of its members.
 * @property {Kind} kind
 * @property {string} label
 * @property {string} [hint]
 * @property {string[][]} [options] Of a choice. Some are known only to the server.
 * @property {(texts: Texts) => unknown} [when] Otherwise it has no meaning, and is not shown.
 *
 * @typedef {{name: string, options: Record<string, unknown>, has_matches: boolean}} FormatRules
 */

/** @type {(name: string, kind: Kind, label: string, more?: Partial<Setting>) => Setting} */
const setting = (name, kind, label, more) => ({ name, kind, label, ...more });

/** @type {Setting["when"]} */
const isScheduled = (texts) => texts.starts_at;

export const MAIN_SETTINGS = [
  setting("name", "text", "Name"),
  setting("mode", "choice", "Game"),
  setting("format", "choice", "Format"),
  setting("best_of", "number", "Best of", { hint: "Games in a match: 1, 3, 5…" }),
  setting("attempts", "number", "Attempts", { hint: "The best one counts." }),
  setting("rounds", "number", "Rounds", { hint: "If blank, enough for one clear winner." }),
  setting("groups", "number", "Groups", { hint: "If blank, everyone meets everyone." }),
  setting("starts_at", "moment", "Starts", { hint: "Your time. If blank, you start it." }),
  setting("open_registration", "switch", "Players enter themselves"),
  setting("check_in", "switch", "Players must check in"),
];

/** @type {Record<string, Setting[]>} */
export const FURTHER_SETTINGS = {
  "Time limits": [
    setting("match_minutes", "number", "Minutes for a match", { hint: "If blank, no limit." }),
    setting("show_up_minutes", "number", "Minutes to show up", {
      hint: "Once the opponent is ready. 0 is no limit.",
    }),
    setting("closes_at", "moment", "Closes", { hint: "No later run counts." }),
    setting("check_in_minutes", "number", "Minutes of check-in", {
      hint: "Before the start.",
      when: isScheduled,
    }),
    setting("repeat", "choice", "Repeats", {
      options: [
        ["", "Never"],
        ["daily", "Daily"],
        ["weekly", "Weekly"],
      ],
      when: isScheduled,
    }),
  ],
  Play: [
    setting("best_of_by_round.final", "number", "Final: best of"),
    setting("best_of_by_round.semi_final", "number", "Semi-finals: best of"),
    setting("best_of_by_round.quarter_final", "number", "Quarter-finals: best of"),
    setting("seeds", "choice", "Pieces", {
      options: [
        ["shared", "Same for both, at once"],
        ["per_player", "Own for each, any time"],
      ],
    }),
    setting("third_place", "switch", "Play for third place"),
    setting("grand_final_reset", "switch", "Grand final can reset"),
    setting("rated", "switch", "Counts for ratings"),
    setting("require_paced", "switch", "Require proof of pace"),
  ],
  "Who may enter": [
    setting("division", "choice", "Division", {
      options: [
        ["open", "Anyone"],
        ["human", "Humans"],
        ["bot", "Bots"],
      ],
    }),
    setting("max_entrants", "number", "Most players"),
    setting("from.tournament", "choice", "Qualifiers come from"),
    setting("from.top", "number", "How many qualify", {
      hint: "From each group.",
      when: (texts) => texts["from.tournament"],
    }),
    setting("late_entry", "switch", "Allow entry after the start", {
      hint: "By you, and by players if they enter themselves.",
    }),
    setting("allow_bots", "switch", "Bots may enter themselves"),
  ],
  "Description, season and staff": [
    setting("description", "paragraphs", "Description", { hint: "Rules, prizes, where to chat." }),
    setting("season", "choice", "Season"),
    setting("co_organisers", "names", "Co-organisers", { hint: "Usernames, with commas." }),
  ],
};

const SETTINGS = [...MAIN_SETTINGS, ...Object.values(FURTHER_SETTINGS).flat()];

/** @type {Partial<Record<Kind, (value: any) => string>>} */
const WRITERS = {
  switch: (isOn) => (isOn ? "on" : ""),
  moment: localInputTime,
  names: (players) => players.map((/** @type {any} */ player) => player.username).join(", "),
};

/** @type {Partial<Record<Kind, (text: string) => unknown>>} */
const READERS = {
  switch: Boolean,
  moment: (text) => (text ? new Date(text).toISOString() : null),
  names: (text) => text.split(/[\s,;]+/).filter(Boolean),
  // What is not a number goes as it is, so that the server's refusal appears beside it.
  number: (text) => (text ? (Number.isFinite(Number(text)) ? Number(text) : text) : null),
};

/** @param {string} name */
export const wholeOf = (name) => name.split(".")[0];

/**
 * The fields that `format` has and what is in them: the edits, over the saved or default values.
 * @param {Record<string, any>} saved
 * @param {Texts} edits
 * @param {FormatRules[]} formats
 * @returns {Texts}
 */
export function textsOf(saved, edits, formats) {
  const [before, format] = [saved.format, edits.format ?? saved.format].map(
    (name) => formats.find((each) => each.name === name) ?? formats[0],
  );
  /** @type {(rules: FormatRules, name: string) => boolean} */
  const has = (rules, name) =>
    name === "seeds"
      ? rules.has_matches
      : name in rules.options || !formats.some(({ options }) => name in options);
  /** @type {Texts} */
  const texts = {};
  for (const { name, kind, when } of SETTINGS) {
    const [whole, member] = name.split(".");
    if (!has(format, whole) || (when && !when(texts))) continue;
    const known = has(before, whole) && whole in saved ? saved[whole] : format.options[whole];
    const value = (member ? known?.[member] : known) ?? null;
    texts[name] = edits[name] ?? (value === null ? "" : (WRITERS[kind] ?? String)(value));
  }
  return texts;
}

/**
 * The settings that are named, as a request has them.
 * @param {Texts} texts
 * @param {string[]} names
 * @param {Record<string, any>} saved
 */
export function bodyOf(texts, names, saved) {
  const wanted = new Set(names.map(wholeOf));
  /** @type {Record<string, any>} */
  const body = {};
  for (const { name, kind } of SETTINGS.filter(({ name }) => wanted.has(wholeOf(name)))) {
    const [whole, member] = name.split(".");
    if (!Object.keys(texts).some((shown) => wholeOf(shown) === whole)) continue;
    const text = (texts[name] ?? "").trim();
    const value = READERS[kind] ? READERS[kind](text) : text || null;
    // An object may have members that no field shows, such as the length of round 1.
    body[whole] = member
      ? withMember(whole in body ? body[whole] : saved[whole], member, value)
      : value;
  }
  // Without this, the server would open a registration that the form shows as closed.
  if (body.late_entry) body.open_registration = Boolean(texts.open_registration);
  if (body.repeat) body.time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (body.starts_at === null) Object.assign(body, { repeat: null, check_in_minutes: null });
  return body;
}

/** @type {(object: object | null | undefined, member: string, value: unknown) => object | null} */
function withMember(object, member, value) {
  const members = Object.entries({ ...object, [member]: value }).filter(
    ([, each]) => each !== null,
  );
  return members.length ? Object.fromEntries(members) : null;
}

/**
 * As a `datetime-local` input has it.
 * @param {string | number} moment
 */
export function localInputTime(moment) {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
