"""Writes an input of one awkward shape, with its kith.yaml. Time should follow the rows, not the pairs."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

Tables = dict[str, dict[str, np.ndarray]]
rng = np.random.default_rng(1)


def keys(table: str, **probabilities: float) -> dict:
    return {
        name: {"table": table, "customer": "id", "key": name, "probability": p} for name, p in probabilities.items()
    }


def pairs(**columns: np.ndarray) -> tuple[Tables, dict]:
    return {"edges": columns}, {"edge": {"type": "pairs", "table": "edges", **{name: name for name in columns}}}


def crossed(n: int) -> tuple[Tables, dict]:
    """50 agents, 20 garages and small postcodes, drawn independently: almost everyone is a group of one."""
    table = {
        "id": np.arange(n),
        "agent": rng.integers(0, 50, n),
        "postcode": rng.integers(0, n // 40, n),
        "garage": rng.integers(0, 20, n),
    }
    return {"customers": table}, keys("customers", agent=0.5, postcode=0.2, garage=0.3)


def threshold(n: int) -> tuple[Tables, dict]:
    """Three links whose keys all have 32 holders."""
    return {"customers": {"id": np.arange(n), **{k: rng.permutation(n) // 32 for k in "abc"}}}, keys(
        "customers", a=0.5, b=0.4, c=0.3
    )


def whales(n: int) -> tuple[Tables, dict]:
    """30 customers who all hold the same n keys."""
    return {"held": {"id": np.repeat(np.arange(30), n), "card": np.tile(np.arange(n), 30)}}, keys("held", card=1)


def via(n: int) -> tuple[Tables, dict]:
    """One join value on every row of both tables."""
    tables = {
        "roles": {"id": np.arange(n), "quote": np.ones(n, int)},
        "quotes": {"quote": np.ones(n, int), "agent": np.full(n, 7)},
    }
    return tables, {"agent": keys("roles", agent=1)["agent"] | {"via": {"table": "quotes", "column": "quote"}}}


def slope(n: int) -> tuple[Tables, dict]:
    """A chain whose weights rise along it."""
    return pairs(source=np.arange(n - 1), target=np.arange(1, n), weight=np.arange(1, n) / n)


def grid(n: int) -> tuple[Tables, dict]:
    """A square lattice; with DBSCAN and --min-points 1 it is one community."""
    nodes = np.arange(int(n**0.5) ** 2).reshape(int(n**0.5), -1)
    return pairs(source=np.append(nodes[:, :-1], nodes[:-1]), target=np.append(nodes[:, 1:], nodes[1:]))


def social(n: int) -> tuple[Tables, dict]:
    """Twenty listed pairs a customer, seven in ten of them within a circle of 100."""
    source, name = rng.integers(0, n, 20 * n), rng.permutation(n)
    near = np.minimum(source // 100 * 100 + rng.integers(0, 100, len(source)), n - 1)
    return pairs(
        source=name[source], target=name[np.where(rng.random(len(source)) < 0.7, near, rng.integers(0, n, len(source)))]
    )


def main() -> None:
    shapes = {shape.__name__: shape for shape in (crossed, threshold, whales, via, slope, grid, social)}
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:10}{shape.__doc__}" for name, shape in shapes.items()),
    )
    parser.add_argument("shape", choices=shapes)
    parser.add_argument("size", type=int)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    tables, links = shapes[args.shape](args.size)
    args.folder.mkdir(parents=True, exist_ok=True)
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(args.folder / f"{name}.csv", index=False)
    (args.folder / "kith.yaml").write_text(
        yaml.safe_dump({"tables": {name: f"{name}.csv" for name in tables}, "links": links})
    )


if __name__ == "__main__":
    main()
