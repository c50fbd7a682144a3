"""Finding fair prices in the terminal, and printing them."""

from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from board.cli.options import OutputFormat
from board.cli.output import plain_number, print_csv, print_json, print_table, warn
from board.cli.progress import TerminalJob
from board.files.sheets import csv_text
from board.games.book_of_war.troop_file import write_troops
from board.lab.duels.price import PricingBasis, Repriced, find_price, rebalance
from rules import words
from rules.book_of_war.troops import BookOfWarTroop

BAR = 40


def _method(basis: PricingBasis, rivals: str) -> str:
    conditions = basis.conditions.describe(basis.base[0].year)
    return f"Against {rivals}, {basis.duels:,} duels each, {conditions}. Seed {basis.seed}."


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
    troops: BookOfWarTroop, basis: PricingBasis, form: OutputFormat, png: Path | None, save: Path | None
) -> None:
    price_search = find_price(basis, troops, traced=True)
    found = Repriced(troops, price_search.price, price_search.record, price_search.beyond_price)
    curve = [
        {
            "price": plain_number(price),
            "win_rate": round(record.win_rate, 4),
            "margin": round(record.margin, 4),
        }
        for price, record in sorted(price_search.curve.items())
    ]
    rivals = [rival.name for rival in price_search.rivals]
    method = _method(basis, words.listed(rivals) if len(rivals) < 4 else f"{len(rivals)} types")
    if form == "json":
        print_json({**_fields(found), "curve": curve, "against": rivals, "seed": basis.seed})
    elif form == "csv":
        print_csv(csv_text([curve[0], *(point.values() for point in curve)]))
    else:
        worth = words.count(found.price, "point")
        marks = {"fair": found.price, "listed": troops.cost}
        click.echo(f"{troops.name}: {worth} a figure, winning {found.record.win_rate:.1%}.\n{method}\n")
        rows = [
            (
                f"{price:g}",
                f"{record.win_rate:.1%}",
                f"±{100 * record.margin:.1f}",
                "#" * round(BAR * record.win_rate),
                ", ".join(label for label, marked in marks.items() if price == marked),
            )
            for price, record in sorted(price_search.curve.items())
        ]
        print_table(["Price", "Wins", "Margin", "", ""], rows, numbers=(0, 1, 2))
    if png:
        from board.view.lab.charts import save_curve

        save_curve(png, price_search, method)
    _conclude([found], save)


def report_all(
    roster: Sequence[BookOfWarTroop],
    basis: PricingBasis,
    jobs: int | None,
    form: OutputFormat,
    save: Path | None,
) -> None:
    run, prices = TerminalJob(jobs), list[Repriced]()
    with run.running():
        run.show("Settling the base set", 0, len(roster))
        for found in rebalance(roster, basis, run.workers):
            prices.append(found)
            run.show("Pricing", len(prices), len(roster))
    if form == "json":
        print_json([_fields(price) for price in prices])
    elif form == "csv" and prices:
        print_csv(csv_text([_fields(prices[0]), *(_fields(price).values() for price in prices)]))
    elif prices:
        click.echo(_method(basis, f"a base set of {len(basis.base)}, at their new prices") + "\n")
        rows = [
            (
                price.listed.name,
                f"{price.listed.cost:g}",
                f"{price.price:g}",
                f"{price.price - price.listed.cost:+g}" if price.price != price.listed.cost else "",
                f"{price.record.win_rate:.1%}",
            )
            for price in prices
        ]
        print_table(["Type", "Listed", "Fair", "Change", "Wins"], rows, numbers=(1, 2, 3, 4))
    run.finish()
    _conclude(prices, save)
