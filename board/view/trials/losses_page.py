"""The page that says why a list lost: what each unit died of, and who killed whom."""

from functools import partial
from itertools import islice

from pygame import Rect

from board.lab.trials import findings, remarks
from board.view.pen import Pen
from board.view.trials import charts
from board.view.trials.pages import ResultsPage, draw_sentences
from board.view.trials.results import TrialResults
from board.view.widgets.controls import Chip, chips

PAIRS = 12
"""The most rows of who killed whom, for each side."""


class LossesPage(ResultsPage):
    title = "Losses"

    def __init__(self) -> None:
        super().__init__()
        self.opponent = 0

    def draw_contents(self, pen: Pen, area: Rect, results: TrialResults) -> int:
        trial, tally = results.trial, results.tally
        if not tally.record.games:
            return area.y
        y = draw_sentences(pen, area, area.y, [remarks.how_it_loses(tally)])
        y += pen.px(8) if y > area.y else 0
        by_unit = dict(
            zip(findings.unit_names(trial.army), findings.causes_by_unit(trial, tally), strict=True)
        )
        y = charts.draw_causes(pen, area.move_to(y=y), "Points lost in a mean game", by_unit)
        opponent = min(self.opponent, len(trial.opponents) - 1)
        if trial.others:
            row = (
                Chip(army.name, place == opponent, partial(setattr, self, "opponent", place))
                for place, army in enumerate(trial.opponents)
            )
            y = chips(pen, area.x, y, area.width, row) + pen.px(14)
        for victims, losses_of in (
            (trial.army, findings.own_losses),
            (trial.opponents[opponent], findings.enemy_losses),
        ):
            losses = losses_of(trial, tally, opponent, findings.pooled_names)
            pairs = islice(findings.by_pair(losses).items(), PAIRS)
            rows = {f"{victim}, lost to {killer}": causes for (victim, killer), causes in pairs}
            y = charts.draw_causes(pen, area.move_to(y=y), f"Who kills {victims.name}", rows)
        return y
