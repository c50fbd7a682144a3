"""What goes to a pipe or a file is UTF-8, whatever the system's code page."""

import io
import sys

from board.cli import main


def test_a_pipe_with_a_windows_code_page_keeps_minus_signs_and_names(monkeypatch, tmp_path):
    pipe = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    (tmp_path / "guard.txt").write_text('8 Archers, "Стража"\n', encoding="utf-8")
    main(["odds", "14 crossbows", "8 light infantry", "--range", "12"])
    main(["army", str(tmp_path / "guard.txt")])
    written = pipe.buffer.getvalue().decode("utf-8")
    assert "−1" in written and "Стража" in written
