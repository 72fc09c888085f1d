/** Tetradrop's commands, and their default keys and gamepad buttons. */

/** @typedef {keyof typeof STEP_COMMANDS} StepCommand */
/** @typedef {Record<StepCommand, string[]>} StepBindings */

export const STEP_COMMANDS = {
  left: "Move left",
  right: "Move right",
  jump: "Jump",
  down: "Fall a row, or Drop",
  ground: "Fall to the ground, or Drop",
  alter: "Held: wall-jump, pull, half push",
  jump1: "Jump 1",
  jump2: "Jump 2",
  jump3: "Jump 3",
  leapLeft1: "Leap left 1",
  leapLeft2: "Leap left 2",
  leapLeft3: "Leap left 3",
  leapLeft4: "Leap left 4",
  leapRight1: "Leap right 1",
  leapRight2: "Leap right 2",
  leapRight3: "Leap right 3",
  leapRight4: "Leap right 4",
  pushLeft: "Push left",
  pushRight: "Push right",
  detonate: "Detonate",
  previous: "Choose the previous step",
  next: "Choose the next step",
  take: "Take the chosen step",
  undo: "Undo",
  restart: "Restart",
};

const UNBOUND = /** @type {StepBindings} */ (
  Object.fromEntries(Object.keys(STEP_COMMANDS).map((id) => [id, /** @type {string[]} */ ([])]))
);

/** Tab and Enter already choose among the listed steps. @type {StepBindings} */
export const STEP_KEYS = {
  ...UNBOUND,
  left: ["ArrowLeft"],
  right: ["ArrowRight"],
  jump: ["ArrowUp"],
  down: ["ArrowDown"],
  ground: ["Space"],
  alter: ["Shift"],
  jump1: ["Digit1"],
  jump2: ["Digit2"],
  jump3: ["Digit3"],
  leapLeft1: ["KeyF"],
  leapLeft2: ["KeyD"],
  leapLeft3: ["KeyS"],
  leapLeft4: ["KeyA"],
  leapRight1: ["KeyH"],
  leapRight2: ["KeyJ"],
  leapRight3: ["KeyK"],
  leapRight4: ["KeyL"],
  pushLeft: ["KeyQ"],
  pushRight: ["KeyE"],
  detonate: ["KeyX"],
  undo: ["KeyZ", "Backspace"],
  restart: ["KeyR"],
};

/**
 * A pad has too few buttons for every step, so it can also choose from the list.
 * @param {import("./bindings.js").Bindings} falling the pad's defaults in the other games
 * @returns {StepBindings}
 */
export function stepButtons({ left, right, hard, soft, restart }) {
  return {
    ...UNBOUND,
    left,
    right,
    jump: hard,
    down: soft,
    ground: ["Button2"],
    alter: ["Button6", "Button7"],
    previous: ["Button4"],
    next: ["Button5"],
    take: ["Button0"],
    undo: ["Button1"],
    restart,
  };
}
