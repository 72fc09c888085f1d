"""The rules as written, a millisecond and a cell at a time, with none of the engine's shortcuts.

`Ticker` borrows the engine's dealer and well and replaces its clock. `resolve` replaces the merge
family's lock with a scan of the whole board.
"""

from stackproof.engine.falling.game import start

ROW_TIMES = [1000000, 793000, 617796, 472729, 355197, 262004, 189677, 134735]
ROW_TIMES += [93882, 64152, 42976, 28218, 18153, 11439, 7059]
MOVE_LIMITS = {"master": 10} | dict.fromkeys(
    ["sprint", "20-lines", "40-lines", "100-lines"], float("inf")
)


class Ticker:
    def __init__(self, run):
        machine = start(run.rule_set, run.seed, run.setup)
        self.mode, self.well, self.dealer = run.mode, machine.well, machine.dealer
        self.clock = self.keys = self.goal_started = 0
        self.end = self.held = None
        self.soft = self.hold_used = False
        self.locks = []
        self.spawn(machine.piece)
        for stamp, action in run.inputs:
            while self.clock < stamp and not self.end:
                self.tick()
            if not self.end:
                self.apply(action)
        while not self.end:
            self.tick()
        self.result = self.well.result(self.end, self.clock, self.keys)

    def rests(self):
        return not self.well.fits(self.form, self.x, self.y - 1)

    def down(self):
        self.y -= 1
        self.turned = 0

    def tick(self):
        self.clock += 1
        if self.rests():
            self.lock_timer += 1
            if self.lock_timer >= 500 - 15 * (self.well.level - 1) * (self.mode == "master"):
                self.lock()
        else:
            self.fall += 20000 if self.soft else 1000
            row_time = ROW_TIMES[min(self.well.level, 15) - 1]
            while self.fall >= row_time and not self.rests():
                self.fall -= row_time
                self.down()
                self.well.score += self.soft and self.y < self.lowest
            self.settle()
        if self.end:
            return
        if self.mode == "challenge" and self.clock == 600_000:
            self.end = "completed"
        elif self.mode == "challenge" and self.clock - self.goal_started == 120_000:
            self.goal_started = self.clock
            self.well.start_goal(self.clock)

    def spawn(self, piece):
        self.piece, self.form = piece, piece.form
        self.x, self.y = self.form.spawn_x, self.form.spawn_y
        if not self.well.fits(self.form, self.x, self.y):
            self.end = "topped_out"
            return
        self.fall, self.turned, self.lowest = 0, 0, 40
        if not self.rests():
            self.down()
        self.settle()

    def settle(self):
        while self.mode == "master" and not self.rests():
            self.down()
        if self.y < self.lowest:
            self.lowest, self.moves, self.lock_timer, self.landed = self.y, 0, 0, False
        if self.rests():
            self.fall, self.landed = 0, True
            if self.moves >= MOVE_LIMITS.get(self.mode, 15):
                self.lock()

    def move(self, form, dx, dy, turned):
        if not self.well.fits(form, self.x + dx, self.y + dy):
            return False
        self.form, self.x, self.y, self.turned = form, self.x + dx, self.y + dy, turned
        if self.landed:
            self.moves += 1
            self.lock_timer = 0
        self.settle()
        return True

    def apply(self, action):
        self.keys += action not in ("auto_left", "auto_right", "auto_down", "soft_off", "quit")
        if action.endswith(("left", "right")):
            self.move(self.form, -1 if action.endswith("left") else 1, 0, 0)
        elif action in ("cw", "ccw"):
            turn = getattr(self.form, action)
            any(self.move(turn.form, turn.dx[i], turn.dy[i], i + 1) for i in range(turn.tries))
        elif action == "flip":
            turn = self.form.flip
            any(self.move(turn.form, turn.dx[i], turn.dy[i], 1) for i in range(turn.tries))
        elif action.endswith("down") and not self.rests():
            self.down()
            self.fall = 0
            self.well.score += self.y < self.lowest
            self.settle()
        elif action.startswith("soft"):
            self.soft = action == "soft_on"
        elif action == "hard":
            while not self.rests():
                self.down()
                self.well.score += 2
            self.lock()
        elif action == "hold" and not self.hold_used:
            self.hold_used, incoming, self.held = True, self.held, self.piece
            self.spawn(incoming or self.dealer.deal())
        elif action == "quit":
            self.end = "quit"

    def lock(self):
        level = self.well.level
        self.well.lock(self.form, self.x, self.y, self.piece.values, self.turned, self.clock)
        if self.well.level != level:
            self.goal_started = self.clock
        self.locks.append((self.clock, self.form.cells(self.x, self.y), self.well.score))
        self.hold_used, self.end = False, self.well.end
        if not self.end:
            self.spawn(self.dealer.deal())


def resolve(cells):
    """Settle `{(x, y): value}` at level 1, in place. Returns the points scored and rows cleared."""
    score = lines = step = 0
    while True:
        made, low = merge_pairs(cells)
        full = [y for y in range(40) if all((x, y) in cells for x in range(10))]
        if made:
            score += sum(cells[cell] for cell in made) * 2 ** min(step, 20)
            step += 1
            for x, y in [cell for cell in made if cells[cell] == 1024]:
                score += 5000
                for near in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
                    if cells.get(near, 1024) < 1024:
                        del cells[near]
                        low[near[0]] = min(low[near[0]], near[1])
            for x, y in sorted(cells):
                falls = y >= low[x] and cells[x, y] > 0
                while falls and y > 0 and (x, y - 1) not in cells:
                    cells[x, y - 1] = cells.pop((x, y))
                    y -= 1
        elif full:
            kept = [(x, y, value) for (x, y), value in cells.items() if y not in full]
            cells.clear()
            cells.update({(x, y - sum(row < y for row in full)): value for x, y, value in kept})
            lines += len(full)
            score += (100, 300, 500, 800)[min(len(full), 4) - 1]
        else:
            return score, lines


def merge_pairs(cells):
    made, low = [], [40] * 10
    pairs = [((x, y), (x, y + 1)) for x in range(10) for y in range(39)]
    for x in (4, 3, 5, 2, 6, 1, 7, 0, 8):
        keep, gone = (x + 1, x) if x < 4 else (x, x + 1)
        pairs += [((keep, y), (gone, y)) for y in range(40)]
    for keep, gone in pairs:
        if cells.get(keep, 0) > 0 and cells[keep] == cells.get(gone) and not {keep, gone} & {*made}:
            cells[keep] += cells.pop(gone)
            made.append(keep)
            low[gone[0]] = min(low[gone[0]], keep[1])
    return made, low
