import time

PATIENCE = 60  # seconds: ample on a busy machine, and spent only when a test fails


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
        time.sleep(0.02)
    return result
