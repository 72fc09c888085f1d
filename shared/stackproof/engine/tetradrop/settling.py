"""What the stage does by itself after every step, until nothing more changes."""

from typing import Final

from stackproof.engine.tetradrop.space import CELL, DOWN, WAYS, Space, Spot
from stackproof.engine.tetradrop.steps import Refusal
from stackproof.engine.tetradrop.things import BLASTABLE, BUBBLES, Fuse, Kind, Power, Thing
from stackproof.engine.tetradrop.world import World

# Buttons can be wired into a counter that takes ages to repeat itself, so rounds are capped too.
MAX_ROUNDS: Final = 100
_OFF_STAGE: Final = (0, -2)


def settle(world: World, character: Spot) -> World:
    # Short of pressing a button, the character can only hold things up. So a world that would
    # stay as it is without them, as most do, needs no more work.
    if world.is_calm is None:
        world.is_calm = _round(world, _OFF_STAGE) is world
    buttons = world.all(Kind.PRESSURE_BUTTON)
    if world.is_calm and not (buttons and any(stands_on(character, b) for b in buttons)):
        return world

    seen: set[World] = set()
    while world not in seen and len(seen) < MAX_ROUNDS:
        seen.add(world)
        before, world = world, _round(world, character)
        if world is before:
            return world
    raise Refusal(36, "the buttons would go on switching for ever")


def stands_on(character: Spot, thing: Thing) -> bool:
    x, y = character
    return y == thing.y + 1 and abs(x - thing.x) < CELL


def explode(world: World, bomb: Thing) -> World:
    """T40: remove a bomb, and the Standard and Dark Blocks in the four squares around it."""
    hit = {
        thing
        for way in WAYS
        for thing in world.at(*bomb.moved(way, way.cell).spot)
        if thing.kind in BLASTABLE
    }
    return world.changed(remove=[bomb, *hit])


def _round(world: World, character: Spot) -> World:
    """Each rule in turn. A rule with nothing to do returns the very world that it was given."""
    before = world
    world = _press_buttons(world, character)
    world = _switch_on(world, character)
    world = _fall(world, character)
    world = _ionize(world)
    world = _burst_bubbles(world)
    if world is before:
        world = _explode_thrown_bomb(world)
    return _dispense(world, character)


def _press_buttons(world: World, character: Spot) -> World:
    """T35. Every button is read before any fires, so their order does not matter."""
    moved = [
        button
        for button in world.all(Kind.PRESSURE_BUTTON)
        if button.pressed != (stands_on(character, button) or bool(world.resting_on(*button.spot)))
    ]
    world = world.changed(moved, [button._replace(pressed=not button.pressed) for button in moved])
    for button in moved:
        world = world.fired(button.circuit)
    return world


def _switch_on(world: World, character: Spot) -> World:
    space = world.space.plus([character])
    ready = []
    for thing in world.things:
        if thing.power is Power.WAITING and not space.is_solid(*thing.spot):
            ready.append(thing)
            space = space.plus([thing.spot])
    return world.changed(ready, [thing._replace(power=Power.ON) for thing in ready])


def _fall(world: World, character: Spot) -> World:
    space = world.space.plus([character])
    fallen, landed = [], []
    for thing in world.present:
        if thing.is_loose and (rows := space.reach(thing.x, thing.y, DOWN, thing.y)):
            fallen.append(thing)
            landed.append(thing.moved(DOWN, rows))
            space = space.minus([thing.spot]).plus([landed[-1].spot])
    return world.changed(fallen, landed)


def _ionize(world: World) -> World:
    """T39: the beam ends at the first thing it meets, and restores it if it is squarely below."""
    restored = []
    for ionizer in world.all(Kind.IONIZER):
        target = world.exactly_at(ionizer.x, _first_solid_row(world.space, ionizer))
        if target and not target.magnetized:
            restored.append(target)
    return world.changed(restored, [thing._replace(magnetized=True) for thing in restored])


def _first_solid_row(space: Space, above: Thing) -> int:
    return next((y for y in reversed(range(above.y)) if space.is_solid(above.x, y)), -1)


def _burst_bubbles(world: World) -> World:
    """T28: every straight three at once, so longer lines and crosses vanish whole."""
    bubbles = {t.spot: t for kind in BUBBLES for t in world.all(kind) if t.magnetized}
    burst: set[Thing] = set()
    for x, y in bubbles:
        for dx, dy in ((CELL, 0), (0, 1)):
            line = [(x - dx, y - dy), (x, y), (x + dx, y + dy)]
            if all(spot in bubbles for spot in line):
                burst.update(bubbles[spot] for spot in line)
    return world.changed(remove=burst)


def _explode_thrown_bomb(world: World) -> World:
    """T47."""
    for bomb in world.all(Kind.BOMB):
        if bomb.fuse is Fuse.BURNING:
            return explode(world, bomb)
    return world


def _dispense(world: World, character: Spot) -> World:
    """T48: one bomb from each Dispenser at a time, once its outlet is free."""
    in_play = {bomb.serial for bomb in world.all(Kind.BOMB)}
    bombs = [
        Thing(dispenser.y - 1, dispenser.x, Kind.BOMB, serial=dispenser.serial)
        for dispenser in world.all(Kind.DISPENSER)
        if dispenser.serial not in in_play
        and not world.space.plus([character]).stops(*dispenser.spot, DOWN)
    ]
    return world.changed(add=bombs)
