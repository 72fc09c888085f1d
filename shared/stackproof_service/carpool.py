"""Lets threads that want the same costly thing, such as a commit, share one."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Carpool(Generic[Item, Answer]):
    """Nobody waits for company: whoever arrives during one trip shares the next."""

    def __init__(self, trip: Callable[[list[Item]], Sequence[Answer]]) -> None:
        self._trip = trip
        self._lock = threading.Lock()
        self._waiting: list[tuple[Item, Future[Answer], threading.Event]] = []
        self._under_way = False

    def ride(self, item: Item) -> Answer:
        """This item's answer, once its trip is over. If the trip raises, so does every rider."""
        answer: Future[Answer] = Future()
        called = threading.Event()
        with self._lock:
            self._waiting.append((item, answer, called))
            must_wait, self._under_way = self._under_way, True
        if must_wait:
            called.wait()
        if not answer.done():
            self._drive()
        return answer.result()

    def _drive(self) -> None:
        with self._lock:
            riders, self._waiting = self._waiting, []
        try:
            answers = self._trip([item for item, _, _ in riders])
            for (_, answer, _), value in zip(riders, answers, strict=True):
                answer.set_result(value)
        except BaseException as error:
            for _, answer, _ in riders:
                if not answer.done():
                    answer.set_exception(error)
        with self._lock:
            next_driver = self._waiting[:1]
            self._under_way = bool(next_driver)
        for _, _, called in (*next_driver, *riders):
            called.set()
