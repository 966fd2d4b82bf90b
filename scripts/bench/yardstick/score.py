"""Scores a result against a truth that the run did not see.

  pairs TRUTH MEMBERS   pairwise precision, recall and F1 of the first two columns: (customer, community)
  leads TRUTH LEADS     average precision of the `customer` column, in file order, for the hidden ring members
  rings TRUTH MEMBERS   the share of planted rings matched, with a Jaccard index of 0.5 or more, by one of the
                        first groups in the file: twice as many groups as there are rings

`leads` and `rings` count people: they map records through the truth-persons.csv beside the truth.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def two_columns(path: Path) -> pd.DataFrame:
    return read(path).iloc[:, :2].set_axis(["customer", "group"], axis=1).drop_duplicates()


def pairs(truth: Path, found: Path) -> str:
    true, ours = two_columns(truth), two_columns(found)
    both = true.merge(ours, on="customer")

    def count(sizes: pd.Series) -> int:
        return int((sizes * (sizes - 1) // 2).sum())

    right = count(both.groupby(["group_x", "group_y"]).size())
    claimed, wanted = count(both.groupby("group_y").size()), count(true.groupby("group").size())
    return (
        f"precision {right / max(claimed, 1):.4f}, recall {right / wanted:.4f}, F1 {2 * right / (claimed + wanted):.4f}"
    )


def as_people(truth: Path, table: pd.DataFrame) -> pd.DataFrame:
    person = read(truth.with_name("truth-persons.csv")).set_index("customer")["person"]
    return table.assign(customer=table["customer"].map(person)).drop_duplicates()


def leads(truth: Path, found: Path) -> str:
    members = as_people(truth, read(truth))
    hidden = set(members["customer"][members["known"] == "0"])
    known = set(members["customer"]) - hidden
    listed = as_people(truth, read(found)[["customer"]])["customer"]
    hits = np.array([person in hidden for person in listed if person not in known], bool)
    precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    return (
        f"{len(hidden)} hidden, {len(hits):,} leads, {hits[:len(hidden)].sum()} right among the first {len(hidden)},"
        f" average precision {precision[hits].sum() / len(hidden):.4f}"
    )


def rings(truth: Path, found: Path) -> str:
    true, ours = as_people(truth, two_columns(truth)), as_people(truth, two_columns(found))
    planted = true["group"].nunique()
    ours = ours[ours["group"].isin(ours["group"].unique()[: 2 * planted])]
    shared = true.merge(ours, on="customer").groupby(["group_x", "group_y"]).size().reset_index(name="n")
    union = shared["group_x"].map(true["group"].value_counts()) + shared["group_y"].map(ours["group"].value_counts())
    matched = shared["group_x"][shared["n"] / (union - shared["n"]) >= 0.5].nunique()
    return f"{matched} of {planted} rings, share {matched / planted:.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["pairs", "leads", "rings"])
    parser.add_argument("truth", type=Path)
    parser.add_argument("found", type=Path)
    args = parser.parse_args()
    print(globals()[args.measure](args.truth, args.found))


if __name__ == "__main__":
    main()
