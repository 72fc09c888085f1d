import json
import threading

from stackproof_service.messaging import broker


def answer_on(connection):
    return json.load(connection.getresponse())


def test_three_hundred_waiters_hold_no_threads_and_share_their_looks(serve, wait_until):
    served = serve()
    threads = threading.active_count()
    crowd = [served.send("GET", "/values/final?wait=50", player=f"p{n}") for n in range(300)]
    wait_until(lambda: served.held == 300 and served.gateway.topics._waiters.get("final"))
    assert threading.active_count() <= threads + 4

    served.set("final", "2-1")
    assert [answer_on(one) for one in crowd] == [{"value": "2-1", "token": False}] * 300
    assert served.looks["final"] < 30


def test_a_change_wakes_only_its_own_topic(serve, wait_until):
    served = serve()
    served.send("GET", "/values/first?wait=50")
    wait_until(lambda: served.looks["first"] == 2)  # Once more when the subscription begins.
    second = served.send("GET", "/values/second?wait=50")
    wait_until(lambda: served.looks["second"])
    served.set("second", 1)
    assert (answer_on(second)["value"], served.looks) == (1, {"first": 2, "second": 2})


def test_a_wait_ends_with_what_there_is(serve):
    answer = serve().send("GET", "/values/nothing?wait=0.1").getresponse()
    assert (answer.status, json.load(answer)["value"]) == (200, None)
    assert answer.headers["Access-Control-Allow-Origin"] == "*"


def test_a_shared_answer_is_never_older_than_its_request(serve):
    served = serve()
    for value in range(1, 50):
        served.values["score"] = value
        assert answer_on(served.send("GET", "/values/score"))["value"] == value


def test_a_caller_who_leaves_frees_their_place(serve, wait_until):
    served = serve()
    connection = served.send("GET", "/values/never?wait=500")
    wait_until(lambda: served.looks["never"])
    connection.close()
    wait_until(lambda: served.held == 0)


def test_a_change_made_while_redis_was_away_is_seen(serve, wait_until):
    served = serve()
    waiting = served.send("GET", "/values/lost?wait=500")
    wait_until(lambda: served.looks["lost"] == 2)
    served.values["lost"] = "found"
    broker.connection().client_kill_filter(_type="pubsub")
    assert answer_on(waiting)["value"] == "found"


def test_a_held_answer_leaves_once_it_is_confirmed(serve, wait_until):
    served = serve()
    connection = served.send("PUT", "/values/ban")
    wait_until(lambda: served.gateway.topics._waiters.get("ban"))
    served.set("ban", True)
    assert connection.getresponse().status == 201


def test_a_large_shared_answer_is_compressed_for_those_who_take_gzip(serve):
    served = serve()
    served.values["bracket"] = "match " * 1000
    packed = served.send("GET", "/values/bracket", Accept_Encoding="gzip").getresponse()
    plain = served.send("GET", "/values/bracket").getresponse()
    assert (packed.headers["Content-Encoding"], plain.headers["Content-Encoding"]) == ("gzip", None)
    assert len(packed.read()) < 200 < len(plain.read())
