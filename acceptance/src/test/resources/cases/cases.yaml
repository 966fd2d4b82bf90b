# Small awkward inputs with their right results. CasesIT runs each through the packaged jar.
# `right` lists the acceptable results: communities parted by |, or "refused WORD" for status 2 with WORD in the message.
# The arguments of `kith run` default to kith.yaml, and the time zone is Europe/Rome.
parquet-nullable: {right: [a b]}
parquet-unsigned: {right: [1 2 | 3000000000 3000000001]}
parquet-uuid: {right: [f3a10000-0000-0000-0000-0000998877e6 f3a10000-0000-0000-0000-00013310ef4c]}
partition-column: {right: [a b | c d]}
delta-deleted-rows: {right: [a b, refused delta]}
timestamp-zone: {args: kith.yaml --from 2016-01-01 --to 2016-12-31, right: [a b c]}
sqoop-millis: {args: kith.yaml --from 2016-01-01 --to 2016-12-31, right: [b c]}
zero-date: {args: kith.yaml --from 2016-01-01, right: [a b]}
two-digit-birth: {right: [a b | c d]}
hive-separator: {right: [c d]}
hive-lone-quotes: {right: [b c | d e]}
sqoop-backslash: {right: [b c, refused escape]}
spark-escape: {right: [a b, refused escape]}
sqlplus-spool: {right: [1 2]}
hash-ids: {right: ["#100 #101 | 102 103", refused comment]}
missing-words: {right: [a1 a2]}
na-coordinate: {right: [a b]}
none-person: {right: [P5 P6]}
dummy-person-code: {right: [P5 P6]}
masked-keys: {right: [a1 a2]}
one-rounded-key: {right: [a b]}
surname-no-name: {right: [""]}
inner-nbsp: {right: [a b]}
float-phone: {right: [a b | c d]}
phone-forms: {right: [c d | e f | g h]}
gmail-aliases: {right: [a b c]}
long-id-emoji: {right: [xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx😀-and-more b]}
weight-above-one: {args: --edges e.csv --min-probability 0.5, right: [1 2 | 3 4, refused weight]}
weight-name: {args: --edges e.csv --min-probability 0.5, right: [1 2 | 3 4]}
id-from-to: {args: --edges e.csv, right: [a b c]}
matrix-market: {args: --edges e.mtx --min-probability 0.5, right: [1 2 | 3 4]}
comment-mid-file: {args: --edges e.txt, right: [1 2 | 3 4]}
