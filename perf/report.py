#!/usr/bin/env python3
# Distributed under the Boost Software License, Version 1.0.
# See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

"""Usage: report.py RESULTS.json... FOLDER

Turns the JSON of perf_algorithms into tables.md, a plot of every workload over its peer, and plots
of throughput against size. Runs on other devices or numbers of parts appear side by side.
"""

from __future__ import annotations

import json
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

OURS = "ours"
EMPTY_KERNEL = "empty kernel"
BANDWIDTH = "bandwidth"
PLAIN = ["saxpy", "reduce", "scan", "copy_if", "reduce_by_key", "sort", "sort_by_key"]
HEADLINE = ["reduce", "scan", "reduce_by_key", "sort"]
# What follows the colon in a workload's name, with its label, marker and colour.
VARIANTS = {
    "": ("4 bytes", "o", "#d1361f"),
    "byte": ("1 byte", "<", "#1f6fb4"),
    "wide": ("8 bytes", ">", "#2a7f3f"),
    "skewed": ("skewed", "x", "#8a63b8"),
}
OTHER_VARIANT = ("other variants", "|", "#777777")
COLOURS = {
    OURS: "#d1361f",
    "CUB": "#2a7f3f",
    "TBB": "#1f6fb4",
    "Thrust/TBB": "#19a7b8",
    "Thrust": "#8fbf3f",
    "Boost.Compute": "#e09a1a",
    "serial STL": "#8a63b8",
}


@dataclass(frozen=True)
class Row:
    """One workload on one device at one size, with each library's time in milliseconds."""

    workload: str
    log2_size: int
    times: dict[str, float]
    rival: str | None
    moved_bytes: float
    scratch_percent: float

    def ratio(self, peer: str | None) -> str:
        return f"{self.times[OURS] / self.times[peer]:.2f}" if peer in self.times else "-"

    def time(self, library: str | None, scale: float = 1) -> str:
        if library not in self.times:
            return "-"
        value = self.times[library] * scale
        return f"{value:.0f}" if value >= 1000 else f"{value:#.4g}"

    def throughput(self, library: str) -> float:
        """In GB/s, of the bytes that any implementation must move."""
        return self.moved_bytes / self.times[library] / 1e6


def read_results(path: Path) -> dict[str, list[Row]]:
    """The rows of each device, without those that failed or that time a tuning variant."""
    results = json.loads(path.read_text())
    devices: dict[str, list[Row]] = {}
    for entry in results["benchmarks"]:
        name = re.match(r"([^/]+)/([^/]+)/log2_size:(\d+)/iterations", entry["name"])
        if name is None or entry.get("error_occurred"):
            continue
        times = {key[3:]: value for key, value in entry.items() if key.startswith("ms:")}
        row = Row(
            workload=name[1],
            log2_size=int(name[3]),
            times={OURS: entry["real_time"], **times},
            rival=entry.get("label"),
            moved_bytes=entry["moved_bytes"],
            scratch_percent=entry["scratch_percent"],
        )
        title = f"{results['context']['device:' + name[2]]} ({name[2]})"
        if (parts := results["context"].get("parts", "1")) != "1":
            title += f" as {parts} parts"
        devices.setdefault(title, []).append(row)
    return devices


def series(rows: list[Row], workload: str) -> list[Row]:
    return sorted((row for row in rows if row.workload == workload), key=lambda row: row.log2_size)


def largest(rows: list[Row]) -> list[Row]:
    """Each workload at its largest size."""
    return [series(rows, workload)[-1] for workload in sorted({row.workload for row in rows})]


def libraries(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(library for row in rows for library in row.times))


def table(title: str, head: list[str], body: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in [head, *body]]
    lines.insert(1, "|---" * len(head) + "|")
    return f"### {title}\n\n" + "\n".join(lines) + "\n\n" if body else ""


def largest_table(rows: list[Row]) -> str:
    return table(
        "At the largest size",
        ["Workload", "Size", "Ours, ms", "Peer, ms", "Ratio", "Scratch"],
        [
            [f"`{row.workload}`", f"2^{row.log2_size}", row.time(OURS), row.time(row.rival)]
            + [row.ratio(row.rival), f"{row.scratch_percent:.2f}%"]
            for row in largest(rows)
            if ":" not in row.workload
        ],
    )


def variants_table(rows: list[Row]) -> str:
    body = []
    for workload in sorted({row.workload for row in rows} - {"copy"}):
        large = [row for row in series(rows, workload) if row.log2_size >= 20]
        if large:
            ratios = ", ".join(f"2^{row.log2_size}: {row.ratio(row.rival)}" for row in large)
            body.append([f"`{workload}`", ratios])
    return table("From 2^20 elements up", ["Workload", "Ours over the peer"], body)


def sizes_table(rows: list[Row], workload: str) -> str:
    chosen = [row for row in series(rows, workload) if row.log2_size <= 25]
    names = libraries(chosen)
    return table(
        f"`{workload}` by size, in microseconds",
        ["Size", *names, "Ours over Boost.Compute"],
        [
            [f"2^{row.log2_size}", *(row.time(name, 1e3) for name in names)]
            + [row.ratio("Boost.Compute")]
            for row in chosen
        ],
    )


def draw(axes: Axes, rows: list[Row], workload: str) -> None:
    chosen = [row for row in series(rows, workload) if row.log2_size >= 10]
    copies = [row for row in series(rows, "copy") if row.log2_size >= 10]
    if copies:
        limit = max(copies[-1].throughput(name) for name in copies[-1].times)
        axes.axhline(limit, color="grey", linestyle=":", label="copy in main memory")
    for name in libraries(chosen):
        timed = [row for row in chosen if name in row.times]
        if name not in (EMPTY_KERNEL, BANDWIDTH):
            axes.plot(
                [2**row.log2_size for row in timed],
                [row.throughput(name) for row in timed],
                label="this library" if name == OURS else name,
                color=COLOURS.get(name),
                marker=".",
                linewidth=2 if name == OURS else 1.2,
                zorder=3 if name == OURS else 2,
            )
    axes.set_xscale("log", base=2)
    axes.set_yscale("log")
    axes.set_title(workload, fontsize=10)
    axes.grid(alpha=0.25)
    axes.minorticks_off()


def plot(devices: dict[str, list[Row]], workloads: list[str], path: Path) -> None:
    figure = plt.figure(figsize=(3 * len(workloads), 3.1 * len(devices)), layout="constrained")
    strips = figure.subfigures(len(devices), 1, squeeze=False)[:, 0]
    for strip, (device, rows) in zip(strips, devices.items()):
        strip.suptitle(f"{device}: GB/s against elements", fontsize=11)
        panels = strip.subplots(1, len(workloads), squeeze=False)[0]
        for axes, workload in zip(panels, workloads):
            draw(axes, rows, workload)
        lines = {line.get_label(): line for axes in panels for line in axes.lines}
        panels[0].legend(lines.values(), lines.keys(), fontsize=7, loc="lower right")
    figure.savefig(path, metadata={"Date": None})


def draw_ratios(axes: Axes, rows: list[Row], families: list[str]) -> None:
    for row in largest(rows):
        family, _, variant = row.workload.partition(":")
        label, marker, colour = VARIANTS.get(variant, OTHER_VARIANT)
        if row.rival is not None:
            ratio = row.times[OURS] / row.times[row.rival]
            axes.plot(ratio, families.index(family), marker, color=colour, label=label, alpha=0.8)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlabel("Our time over the fastest peer's; left of 1 is faster")
    axes.set_yticks(range(len(families)), families)
    axes.set_ylim(len(families) - 0.5, -0.5)
    axes.grid(alpha=0.25)


def plot_ratios(devices: dict[str, list[Row]], path: Path) -> None:
    families = sorted({row.workload.split(":")[0] for rows in devices.values() for row in rows})
    size = (1.5 + 4 * len(devices), 1.5 + 0.22 * len(families))
    figure = plt.figure(figsize=size, layout="constrained")
    panels = figure.subplots(1, len(devices), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (device, rows) in zip(panels, devices.items()):
        axes.set_title(textwrap.fill(device, 50), fontsize=9)
        draw_ratios(axes, rows, families)

    marks = {line.get_label(): line for axes in panels for line in axes.lines}
    labels = [label for label, _, _ in [*VARIANTS.values(), OTHER_VARIANT] if label in marks]
    handles = [marks[label] for label in labels]
    panels[-1].legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1))
    figure.savefig(path, metadata={"Date": None})


def main(arguments: list[str]) -> None:
    if len(arguments) < 2:
        sys.exit(__doc__)
    devices: dict[str, list[Row]] = {}
    for name in arguments[:-1]:
        try:
            for device, rows in read_results(Path(name)).items():
                devices.setdefault(device, []).extend(rows)
        except (OSError, ValueError, KeyError) as error:
            sys.exit(f"report.py: {name} is not the JSON of perf_algorithms: {error!r}")

    folder = Path(arguments[-1])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tables.md").write_text(
        "".join(
            f"## {device}\n\n{largest_table(rows)}{variants_table(rows)}"
            f"{sizes_table(rows, 'saxpy')}{sizes_table(rows, 'reduce')}"
            for device, rows in devices.items()
        )
    )
    if devices:
        plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fixed", "font.size": 8})
        plot_ratios(devices, folder / "ratios.svg")
        plot(devices, PLAIN, folder / "throughput.svg")
        plot(devices, HEADLINE, folder / "headline.svg")
    print(f"Tables and plots are in {folder}")


if __name__ == "__main__":
    main(sys.argv[1:])
