from bot.throttle import Throttle


def test_a_flood_is_slowed_to_the_limit_and_others_are_not():
    now = 0.0
    throttle = Throttle(120, lambda: now)
    assert sum(not throttle.wait_for(1) for _ in range(500)) == 40
    assert throttle.wait_for(1) == 0.5
    assert throttle.wait_for(2) == 0
    now += 10
    assert sum(not throttle.wait_for(1) for _ in range(500)) == 20


def test_the_lowest_limit_still_lets_one_through():
    throttle = Throttle(1, lambda: 0.0)
    assert [throttle.wait_for(1), throttle.wait_for(1)] == [0, 60]


def test_zero_is_no_limit():
    throttle = Throttle(0)
    assert not any(throttle.wait_for(1) for _ in range(5000))
