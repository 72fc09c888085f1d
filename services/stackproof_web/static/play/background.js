/** The part of playing that goes on behind every page. */

import { loadKeyboardLayout } from "./input/key-names.js";
import { startSettingsSync } from "./settings/sync.js";
import { startCalls } from "./tournament/calls.js";
import { startOutbox } from "./upload/outbox.js";

export function startBackgroundWork() {
  startOutbox();
  startSettingsSync();
  startCalls();
  loadKeyboardLayout();
}
