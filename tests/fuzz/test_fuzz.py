"""A quick pass of the fuzzer. `python -m tests.fuzz` makes a long one."""

import pytest

from tests.fuzz.readers import furnish, try_case

CASES = {"army": 300, "sheet": 200, "blocks": 60, "scenario": 40, "save": 40, "map": 80}


@pytest.mark.parametrize("reader", CASES)
def test_a_spoilt_file_is_used_or_plainly_refused(reader, tmp_path):
    furnish(tmp_path)
    accepted = [try_case(reader, number, tmp_path) for number in range(CASES[reader])]
    assert set(accepted) == {True, False}
