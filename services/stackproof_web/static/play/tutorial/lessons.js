/** The tutorials. A lesson shows a script, a Tetradrop stage or a table. */

/** @import { Script } from "./script.js" */
/** @typedef {{title: string, text: string, script?: Script, stage?: string, table?: string[][]}} Lesson */

/** @satisfies {Record<string, Script>} */
export const SCRIPTS = {
  double: {
    mode: "marathon",
    board: `
      .......S..
      ......TSS.
      OO..JTTTSL
      OO..JJJLLL`,
    queue: "O",
    moves: "left left hard",
  },
  tetris: {
    mode: "marathon",
    board: `
      .T....OOJ.
      TTTLZZOOJ.
      JLLLTZZJJ.
      JJJTTTLOO.
      IIIILLLOO.`,
    queue: "T I",
    moves: "hold cw right right right right hard",
  },
  spin: {
    mode: "marathon",
    board: `
      .........I
      JJ.....OOI
      JZZ..SSOOI
      JL...ZZLLI
      LLL.TTZZLL`,
    queue: "T",
    moves: "left cw down cw hard",
  },
  flip: {
    mode: "40-lines",
    board: `
      .......S..
      OOL...JSSI
      OOLL.JJJSI`,
    queue: "T",
    moves: "flip hard",
  },
  pair: {
    mode: "1024-endless",
    board: `
      . . 32 .  8 16 . . . .
      4 8 64 2 32  4 2 8 . .`,
    queue: "O:2,4,8,16",
    moves: "left right hard",
  },
  chain: {
    mode: "1024-endless",
    board: `
      . .  .  .   8  2 . . . .
      . .  4  2  16  4 . . . .
      . 8 16  4  32  8 2 . . .
      . 2 32 16  64  2 8 4 . .`,
    queue: "O:2,16,8,32",
    moves: "right left hard",
  },
  blast: {
    mode: "1024-endless",
    board: `
      . .  .  .  64  2  .  . . .
      . .  4  8 128 16  4  . . .
      . 2 32 16 256  8 64  2 . .
      . 8  4 64 512 32  4 16 8 .`,
    queue: "O:4,16,64,8",
    moves: "left right hard",
  },
};

export const SHOWCASE = [SCRIPTS.tetris, SCRIPTS.blast, SCRIPTS.spin, SCRIPTS.chain];

/** By game. @type {Record<string, Lesson[]>} */
export const LESSONS = {
  "Tetris Zone": [
    {
      title: "Fill a row to clear it",
      text: "Move and turn the falling piece, then drop it. The outline shows where it will land. A piece locks half a second after landing, and the game ends if the stack reaches the top.",
      script: SCRIPTS.double,
    },
    {
      title: "Hold out for a Tetris",
      text: "Four rows at once is a Tetris, worth twice as much as four singles. Keep one column open for the long piece. Hold puts a piece aside for later, once each turn.",
      script: SCRIPTS.tetris,
    },
    {
      title: "Twist in a T-Spin",
      text: "Turn a T, as its last move, into a slot with three corners filled. Tetrises and T-Spins with no plain clear between them are Back-to-Back, and earn half as much again.",
      script: SCRIPTS.spin,
    },
    {
      title: "Scoring",
      text: "Points are multiplied by the level. Clearing with piece after piece is a combo, worth 50 more each time. Drops earn 1 a row when soft and 2 when hard.",
      table: [
        ["Clear", "Points", "Toward the goal"],
        ["Single", "100", "1"],
        ["Double", "300", "3"],
        ["Triple", "500", "5"],
        ["Tetris", "800", "8"],
        ["EZ T-Spin, with a Single", "100, 200", "1, 2"],
        ["T-Spin, with a Single", "400, 800", "4, 8"],
        ["T-Spin Double", "1,200", "12"],
      ],
    },
  ],
  Modern: [
    {
      title: "Clear the lines, fast",
      text: "Fill a row to clear it. Only the time counts, so any clear is as good as another. The pieces never speed up, and you can move one for as long as you like before it locks.",
      script: SCRIPTS.double,
    },
    {
      title: "Half turns and soft drop",
      text: "One key turns a piece upside down. In Settings, soft drop takes any speed up to instant, which lands the piece without locking it.",
      script: SCRIPTS.flip,
    },
  ],
  "Tetris 1024": [
    {
      title: "Equal tiles merge",
      text: "When a piece locks, touching tiles of one number become a tile of twice that. They merge down if they can, or else inward, and the tiles above fall.",
      script: SCRIPTS.pair,
    },
    {
      title: "Build chains",
      text: "A new tile can merge again, and each step of a chain doubles its points. Keep big numbers low and small ones on top. Full rows clear once the merging stops.",
      script: SCRIPTS.chain,
    },
    {
      title: "Make 1024",
      text: "A 1024 earns 5,000 points and blasts the eight cells around it. It survives its own blast, so you can go on to 2048.",
      script: SCRIPTS.blast,
    },
  ],
  Tetradrop: [
    {
      title: "Reach the gate",
      text: "Nothing is timed. Dots mark where you can go: click one, or use the keys on the buttons under the stage. Falling is free, other steps cost a move, and par is the fewest moves possible.",
      stage: "01-first-steps",
    },
    {
      title: "Jump, run and climb",
      text: "Jump 2 up or leap 3 across, and one more after a run-up of three cells. Before you start to fall you can climb a ledge at your side, or kick off a wall. As you fall you can steer.",
      stage: "04-chimney",
    },
    {
      title: "Drop on blocks",
      text: "A Drop breaks the block under you and throws you 5 up. The gate opens when you have Dropped every key. Each stage lists what its blocks do, and you can always undo.",
      stage: "07-keys",
    },
  ],
};
