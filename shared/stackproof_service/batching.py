"""Lets threads that need the same costly step, such as a commit, share one."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Batcher(Generic[Item, Answer]):
    """The first item is processed at once. Items submitted meanwhile form the next batch."""

    def __init__(self, process: Callable[[list[Item]], Sequence[Answer]]) -> None:
        self._process = process
        self._lock = threading.Lock()
        self._waiting: list[tuple[Item, Future[Answer], threading.Event]] = []
        self._busy = False

    def submit(self, item: Item) -> Answer:
        """This item's answer. If processing its batch raises, every caller in the batch raises."""
        answer: Future[Answer] = Future()
        woken = threading.Event()
        with self._lock:
            self._waiting.append((item, answer, woken))
            must_wait, self._busy = self._busy, True
        if must_wait:
            woken.wait()
        if not answer.done():
            self._process_waiting()
        return answer.result()

    def _process_waiting(self) -> None:
        with self._lock:
            batch, self._waiting = self._waiting, []
        try:
            answers = self._process([item for item, _, _ in batch])
            for (_, answer, _), value in zip(batch, answers, strict=True):
                answer.set_result(value)
        except BaseException as error:
            for _, answer, _ in batch:
                if not answer.done():
                    answer.set_exception(error)
        with self._lock:
            next_to_process = self._waiting[:1]
            self._busy = bool(next_to_process)
        for _, _, woken in (*next_to_process, *batch):
            woken.set()
