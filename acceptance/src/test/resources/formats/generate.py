"""Writes the tables beside this file with pyarrow, fastavro and Spark. FormatsIT reads them.

Each file of `codecs` holds two customers, NAME-a and NAME-b, who share the key NAME. Each file of `moments` holds
two more, who registered at 23:30 UTC on 31 December 2015, which in Rome is 2016, or at 00:30 on the clock.
"""

import bz2
import datetime
import gzip
import lzma
import shutil
import tempfile
import uuid
from pathlib import Path

import fastavro
import pyarrow as pa
import pyarrow.parquet as pq
import zstandard
from pyspark.sql import DataFrame, SparkSession

HERE = Path(__file__).parent
INSTANT = datetime.datetime(2015, 12, 31, 23, 30, tzinfo=datetime.timezone.utc)
CLOCK = datetime.datetime(2016, 1, 1, 0, 30)


def target(table: str, name: str) -> Path:
    (HERE / table).mkdir(exist_ok=True)
    return HERE / table / name


def rows(name: str) -> list[dict]:
    return [{"id": f"{name}-a", "k": name}, {"id": f"{name}-b", "k": name}, {"id": f"{name}-c", "k": None}]


def write_avro(file: Path, records: list[dict], codec: str = "null", **types: object) -> None:
    fields = [{"name": name, "type": ["null", types.get(name, "string")]} for name in records[0]]
    with file.open("wb") as out:
        fastavro.writer(out, {"type": "record", "name": "r", "fields": fields}, records, codec=codec)


def write_spark(frame: DataFrame, file: Path, kind: str, **options: str) -> None:
    """Keeps the one part file, with the ending that Spark gave it."""
    with tempfile.TemporaryDirectory() as folder:
        frame.coalesce(1).write.format(kind).options(**options).save(f"{folder}/out")
        part = next(Path(folder, "out").glob("part-*"))
        shutil.copy(part, file.with_name(file.name + "".join(part.suffixes)))


def codecs(spark: SparkSession) -> None:
    for codec in ["none", "snappy", "gzip", "zstd", "lz4", "brotli"]:
        for version in ["1.0", "2.0"]:
            name = f"pyarrow-{codec}-v{version[0]}"
            table = pa.Table.from_pylist(rows(name))
            options = {"data_page_version": version, "write_page_checksum": True}
            if version == "2.0":
                options |= {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}
            pq.write_table(table, target("codecs", f"{name}.parquet"), compression=codec, **options)
    for codec in ["null", "deflate", "snappy", "bzip2", "xz", "zstandard"]:
        write_avro(target("codecs", f"fastavro-{codec}.avro"), rows(f"fastavro-{codec}"), codec)
    for ending, library in {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstandard}.items():
        name = f"text-{ending}"
        text = f"id,k\n{name}-a,{name}\n{name}-b,{name}\n"
        target("codecs", f"{name}.csv.{ending}").write_bytes(library.compress(text.encode()))
    for kind, names in {"parquet": ["snappy", "zstd", "lz4"], "csv": ["deflate", "snappy", "lz4"]}.items():
        for codec in names:
            name = f"spark-{kind}-{codec}"
            frame = spark.createDataFrame(
                [(row["id"], row["k"], 'a "b", c\\') for row in rows(name)], "id string, k string, note string"
            )
            write_spark(frame, target("codecs", name), kind, compression=codec, header="true")


def moments(spark: SparkSession) -> None:
    def dated(name: str, value: object) -> list[dict]:
        return [row | {"day": value} for row in rows(name)]

    for unit in ["ms", "us", "ns"]:
        for kind, value, zone in [("instant", INSTANT, "UTC"), ("clock", CLOCK, None)]:
            name = f"pyarrow-{kind}-{unit}"
            schema = pa.schema({"id": pa.string(), "k": pa.string(), "day": pa.timestamp(unit, zone)})
            pq.write_table(pa.Table.from_pylist(dated(name, value), schema), target("moments", f"{name}.parquet"))
    seconds = int(INSTANT.timestamp())
    for unit, ticks in {"millis": 10**3, "micros": 10**6, "nanos": 10**9}.items():
        for kind, value in {"timestamp": seconds, "local-timestamp": seconds + 3600}.items():
            name = f"fastavro-{kind}-{unit}"
            day = {"type": "long", "logicalType": f"{kind}-{unit}"}
            write_avro(target("moments", f"{name}.avro"), dated(name, value * ticks), day=day)
    for kind in ["parquet", "csv"]:
        frame = spark.createDataFrame(
            [tuple(row.values()) for row in dated(f"spark-{kind}", INSTANT)], "id string, k string, day timestamp"
        )
        write_spark(frame, target("moments", f"spark-{kind}"), kind, header="true")


def ids() -> None:
    """Pairs whose ids are of one type each, and a part from before the key was added."""
    one, two = (uuid.UUID(int=n).bytes for n in (1, 2))
    columns = {
        "uint32": pa.array([2**32 - 1, 2**32 - 2], pa.uint32()),
        "uint64": pa.array([2**64 - 1, 2**64 - 2], pa.uint64()),
        "uuid": pa.array([one, two], pa.uuid()),
    }
    for name, column in columns.items():
        pq.write_table(pa.table({"id": column, "k": [name, name]}), target("ids", f"{name}.parquet"))
    fixed = {"type": "fixed", "name": "u", "size": 16, "logicalType": "uuid"}
    write_avro(target("ids", "uuid.avro"), [{"id": uuid.UUID(int=n).bytes, "k": "avro"} for n in (3, 4)], id=fixed)
    pq.write_table(pa.table({"id": ["older-parquet"]}), target("ids", "0-older.parquet"))
    write_avro(target("ids", "0-older.avro"), [{"id": "older-avro"}])


def main() -> None:
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    spark = builder.config("spark.driver.host", "127.0.0.1").config("spark.sql.session.timeZone", "UTC").getOrCreate()
    codecs(spark)
    moments(spark)
    ids()


if __name__ == "__main__":
    main()
