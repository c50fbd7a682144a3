"""Running a lesson's script through the engine, and judging a learner's orders against it."""
