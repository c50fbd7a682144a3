"""Finding fair prices in the terminal, and printing them."""

from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from board.cli.options import Form
from board.cli.output import plain_number, print_csv, print_json, print_table, warn
from board.cli.progress import TerminalJob
from board.files.sheets import csv_text
from board.files.troops import write_troops
from board.lab.duels.price import Market, Repriced, appraised, rebalance
from rules import words
from rules.book_of_war.troops import BookOfWarTroop

BAR = 40


def _method(market: Market, rivals: str) -> str:
    conditions = market.conditions.told(market.base[0].year)
    return f"Against {rivals}, {market.duels:,} duels each, {conditions}. Seed {market.seed}."


def _fields(found: Repriced) -> dict[str, object]:
    return {
        "type": found.listed.name,
        "listed": plain_number(found.listed.cost),
        "price": plain_number(found.price),
        "win_rate": round(found.record.win_rate, 4),
        "margin": round(found.record.margin, 4),
    }


def _conclude(prices: Sequence[Repriced], save: Path | None) -> None:
    warn(
        f"no price makes {price.listed.name} even: they win {price.record.win_rate:.0%} at {price.price:g}."
        for price in prices
        if price.beyond_price
    )
    if save:
        write_troops(save, [replace(price.listed, cost=price.price) for price in prices])


def report_one(
    troops: BookOfWarTroop, market: Market, form: Form, png: Path | None, save: Path | None
) -> None:
    appraisal = appraised(market, troops, traced=True)
    found = Repriced(troops, appraisal.price, appraisal.record, appraisal.beyond_price)
    curve = [
        {
            "price": plain_number(price),
            "win_rate": round(record.win_rate, 4),
            "margin": round(record.margin, 4),
        }
        for price, record in sorted(appraisal.curve.items())
    ]
    rivals = [rival.name for rival in appraisal.rivals]
    method = _method(market, words.listed(rivals) if len(rivals) < 4 else f"{len(rivals)} types")
    if form == "json":
        print_json({**_fields(found), "curve": curve, "against": rivals, "seed": market.seed})
    elif form == "csv":
        print_csv(csv_text([curve[0], *(point.values() for point in curve)]))
    else:
        worth = words.count(found.price, "point")
        click.echo(f"{troops.name}: {worth} a figure, winning {found.record.win_rate:.1%}.\n{method}\n")
        rows = [
            (
                f"{price:g}",
                f"{record.win_rate:.1%}",
                f"±{100 * record.margin:.1f}",
                "#" * round(BAR * record.win_rate),
                ", ".join(["fair"] * (price == found.price) + ["listed"] * (price == troops.cost)),
            )
            for price, record in sorted(appraisal.curve.items())
        ]
        print_table(["Price", "Wins", "Margin", "", ""], rows, numbers=(0, 1, 2))
    if png:
        from board.view.lab.charts import save_curve

        save_curve(png, appraisal, method)
    _conclude([found], save)


def report_all(
    roster: Sequence[BookOfWarTroop], market: Market, jobs: int | None, form: Form, save: Path | None
) -> None:
    run, prices = TerminalJob(jobs), list[Repriced]()
    with run.going():
        run.show("Settling the base set", 0, len(roster))
        for found in rebalance(roster, market, run.workers):
            prices.append(found)
            run.show("Pricing", len(prices), len(roster))
    if form == "json":
        print_json([_fields(price) for price in prices])
    elif form == "csv" and prices:
        print_csv(csv_text([_fields(prices[0]), *(_fields(price).values() for price in prices)]))
    elif prices:
        click.echo(_method(market, f"a base set of {len(market.base)}, at their new prices") + "\n")
        rows = [
            (
                price.listed.name,
                f"{price.listed.cost:g}",
                f"{price.price:g}",
                f"{price.price - price.listed.cost:+g}" * (price.price != price.listed.cost),
                f"{price.record.win_rate:.1%}",
            )
            for price in prices
        ]
        print_table(["Type", "Listed", "Fair", "Change", "Wins"], rows, numbers=(1, 2, 3, 4))
    run.finish()
    _conclude(prices, save)
