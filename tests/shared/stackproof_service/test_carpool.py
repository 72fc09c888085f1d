import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from stackproof_service.carpool import Carpool
from tests.support.platform import wait_until


def ride_during_a_trip(items):
    """0 rides alone, and `items` arrive while it is out. A trip with 13 on board fails."""
    trips, go_on = [], threading.Event()

    def trip(numbers):
        trips.append(sorted(numbers))
        go_on.wait()
        if 13 in numbers:
            raise OSError("disk full")
        return [number * number for number in numbers]

    carpool = Carpool(trip)
    with ThreadPoolExecutor(1 + len(items)) as pool:
        rides = [pool.submit(carpool.ride, 0)]
        wait_until(lambda: trips)
        rides += [pool.submit(carpool.ride, item) for item in items]
        wait_until(lambda: len(carpool._waiting) == len(items))
        go_on.set()
    return carpool, trips, rides


def test_those_who_arrive_during_a_trip_share_the_next_and_each_gets_its_own_answer():
    _, trips, rides = ride_during_a_trip([1, 2, 3])
    assert trips == [[0], [1, 2, 3]]
    assert [ride.result() for ride in rides] == [0, 1, 4, 9]


def test_a_failed_trip_fails_all_its_riders_and_no_others():
    carpool, _, (before, *failed) = ride_during_a_trip([12, 13])
    for ride in failed:
        with pytest.raises(OSError, match="disk full"):
            ride.result()
    assert (before.result(), carpool.ride(5)) == (0, 25)


def test_no_rider_is_left_behind_in_a_crowd():
    carpool = Carpool(lambda numbers: [-number for number in numbers])
    with ThreadPoolExecutor(32) as pool:
        assert list(pool.map(carpool.ride, range(3000))) == [-number for number in range(3000)]
