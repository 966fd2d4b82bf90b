"""Does what a `match` link does, with Splink on DuckDB, and writes members.csv.

Splink needs blocking and training rules written for each data set. They are in splink.yaml beside the config:
`blocks` and `train` are lists of lists of SQL expressions, and `certain` are rules that find about 60% of the matches.
"""

import argparse
import logging
import time
from pathlib import Path

import duckdb
import splink.comparison_library as compare
import yaml
from splink import DuckDBAPI, Linker, SettingsCreator, block_on


def comparison(column: str, kind: str) -> object:
    if kind == "name":
        return compare.NameComparison(column)
    if kind == "date":
        return compare.DateOfBirthComparison(column, input_is_string=True)
    if kind == "email":
        return compare.EmailComparison(column)
    if kind in ("code", "phone"):
        return compare.DamerauLevenshteinAtThresholds(column, [1, 2]).configure(term_frequency_adjustments=True)
    if kind in ("text", "address"):
        return compare.JaroWinklerAtThresholds(column, [0.92, 0.85, 0.7]).configure(term_frequency_adjustments=True)
    return compare.ExactMatch(column).configure(term_frequency_adjustments=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--min-probability", type=float, nargs="+", default=[0.9], help="a folder for each, if several")
    args = parser.parse_args()
    start = time.time()
    logging.disable(logging.WARNING)
    config = yaml.safe_load(args.config.read_text())
    rules = yaml.safe_load((args.config.parent / "splink.yaml").read_text())
    link = next(link for link in config["links"].values() if link.get("type") == "match")
    db = duckdb.connect()
    db.sql("set enable_progress_bar = false")
    cells = ", ".join(f"""nullif(lower(trim("{column}")), '') as "{column}\"""" for column in link["fields"])
    db.sql(
        f"""create table records as select trim("{config["customers"]["id"]}") as unique_id, {cells}
               from read_csv('{args.config.parent / config["tables"][link["table"]]}', all_varchar = true, header = true)"""
    )
    settings = SettingsCreator(
        link_type="dedupe_only",
        blocking_rules_to_generate_predictions=[block_on(*rule) for rule in rules["blocks"]],
        comparisons=[comparison(column, kind) for column, kind in link["fields"].items()],
        retain_matching_columns=False,
    )
    linker = Linker("records", settings, DuckDBAPI(db))
    linker.training.estimate_probability_two_random_records_match([block_on(*rule) for rule in rules["certain"]], 0.6)
    linker.training.estimate_u_using_random_sampling(max_pairs=2e6, seed=1)
    for rule in rules["train"]:
        linker.training.estimate_parameters_using_expectation_maximisation(
            block_on(*rule), estimate_without_term_frequencies=True
        )
    pairs = linker.inference.predict(threshold_match_probability=min(args.min_probability))
    for least in args.min_probability:
        clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, least)
        folder = args.output / str(least) if len(args.min_probability) > 1 else args.output
        folder.mkdir(parents=True, exist_ok=True)
        db.sql(
            f"copy (select unique_id as customer, cluster_id as community from {clusters.physical_name})"
            f" to '{folder / 'members.csv'}' (header)"
        )
    print(f"total {time.time() - start:.1f} s")


if __name__ == "__main__":
    main()
