"""Writes a synthetic motor insurer that is hard in the ways that real books are, with its truths.

People have several records, with typing errors and no person code. Everyone holds a few medium keys (agent, postcode,
garage, doctor, lawyer, IP address), so few hold the same set. Families and firms share details innocently. Fraud rings
are of three kinds: `shared` pass phones, devices and accounts round; `varied` do so too, but spell them differently;
`staged` share none, and meet in accidents handled by one garage, doctor and lawyer. Most rates are drawn from the seed.
"""

import argparse
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

TABLES = "tables: {customers: customers.csv, claims: claims.csv, logins: logins.csv, accounts: accounts.csv}\n"
CONFIG = (
    TABLES
    + """\
customers: {table: customers, id: customer_id, registered: registered, flag: confirmed_fraud}
links:
  agent: {table: customers, key: agent, probability: 0.05}
  postcode: {table: customers, key: postcode, probability: 0.02}
  garage: {table: claims, key: garage, probability: 0.05}
  doctor: {table: claims, key: doctor, probability: 0.05}
  lawyer: {table: claims, key: lawyer, probability: 0.05}
  accident: {table: claims, key: accident_id, probability: 0.3}
  ip: {table: logins, key: ip, probability: 0.3}
  device: {table: logins, key: device, probability: 0.9}
  account: {table: accounts, key: iban}
  phone: {table: customers, key: phone, probability: 0.9}
  email: {table: customers, key: email, probability: 0.9}
"""
)
FIELDS = "{first_name: name, last_name: name, birth_date: date, address: address, postcode: code, phone: phone, email: email}"
MATCH = (
    """\
tables: {customers: customers.csv}
customers: {table: customers, id: customer_id}
links:
  same:
    type: match
    table: customers
    fields: """
    + FIELDS
    + "\n"
)
# The same book with persons resolved, keys cleaned, money and the search for rings.
FULL = (
    CONFIG.replace("flag: confirmed_fraud}", "flag: confirmed_fraud,\n  match: {fields: " + FIELDS + "}}")
    .replace("key: iban}", "key: iban, clean: alphanumeric}")
    .replace(
        "{table: customers, key: phone, probability: 0.9}", "{type: phone, table: customers, key: phone, region: IT}"
    )
    .replace("{table: customers, key: email, probability: 0.9}", "{type: email, table: customers, key: email}")
    + """\
  home: {table: customers, key: [address, postcode], clean: address, probability: 0.7}
measures:
  claims: {table: claims, sum: amount}
  premium: {sum: premium}
  loss_ratio: {ratio: [claims, premium]}
rings: {}
"""
)
SPLINK = """\
blocks:
  - [first_name, last_name]
  - [last_name, birth_date]
  - [first_name, birth_date]
  - [postcode, birth_date]
  - [postcode, first_name]
  - [postcode, last_name]
  - [email, "substr(first_name,1,1)"]
certain: [[first_name, last_name, birth_date], [birth_date, address]]
train: [[first_name, last_name], [birth_date, postcode]]
"""
KINDS = ["shared", "varied", "staged"]
ONSETS = "b c d f g l m n p r s t v z br ch gr st tr sh w k h j".split()
SYLLABLES = np.array([a + b + c for a in ONSETS for b in "aeiou" for c in ("", "", "n", "r", "l", "s")], dtype=object)
STREET_KINDS = {"Street": "St", "Road": "Rd.", "Avenue": "Ave", "Lane": "Ln", "Drive": "Dr"}


def text(prefix: str, numbers: np.ndarray) -> np.ndarray:
    return prefix + numbers.astype(str).astype(object)


class Book:
    def __init__(self, people: int, seed: int) -> None:
        self.n, self.rng = people, np.random.default_rng(seed)
        self.rate = self.rng.uniform
        sizes = self.rng.choice([1, 2, 3, 4, 5, 6], people, p=self.rng.dirichlet([90, 50, 25, 20, 8, 3]))
        self.home = np.repeat(np.arange(people), sizes)[:people]
        self.place = self.rng.random(people)[self.home]  # on a circle; services draw their customers from nearby
        self.details = {kind: self.shared_in_families() for kind in ("phone", "email", "device", "iban", "ip")}
        self.respell = self.rng.random(people) < 0.1
        self.rings = np.full(people, -1)
        self.ring_kinds: list[str] = []
        self.claims = [self.ordinary_claims()]

    def some(self, share: float, of: int | None = None) -> np.ndarray:
        return np.flatnonzero(self.rng.random(of or self.n) < share)

    def zipf(self, count: int, exponent: float, offset: float, draws: int) -> np.ndarray:
        weights = (np.arange(count) + offset) ** -exponent
        return self.rng.choice(count, draws, p=weights / weights.sum())

    def words(self, count: int, syllables: int) -> np.ndarray:
        return np.array(
            [word.title() for word in self.rng.choice(SYLLABLES, (count, syllables)).sum(axis=1)], dtype=object
        )

    def nearby(self, who: np.ndarray, clients: int, reach: float) -> np.ndarray:
        """One of the services that stand about `clients` people apart, chosen within `reach` of them."""
        count = max(3, self.n // clients)
        return np.floor(self.place[who] * count + self.rng.normal(0, reach, len(who))).astype(int) % count

    def shared_in_families(self) -> np.ndarray:
        together = self.rng.random(self.n) < self.rate(0.15, 0.5)
        return np.where(together[self.home], self.home, self.n + np.arange(self.n))

    def claim_rows(self, who: np.ndarray, accident: np.ndarray, day: np.ndarray, size: float) -> pd.DataFrame:
        hurt = self.rng.random(len(who))
        return pd.DataFrame(
            {
                "who": who,
                "accident": accident,
                "day": day,
                "garage": self.nearby(who, 700, 1.5),
                "doctor": np.where(hurt < 0.3, self.nearby(who, 1500, 1.5), -1),
                "lawyer": np.where(hurt < 0.15, self.nearby(who, 2500, 2), -1),
                "amount": np.round(self.rng.lognormal(size, 0.9, len(who)), 2),
            }
        )

    def ordinary_claims(self) -> pd.DataFrame:
        who = self.rng.integers(0, self.n, int(self.n * self.rate(0.3, 0.5)))
        who = who[np.argsort(self.place[who] + self.rng.normal(0, 2000 / self.n, len(who)))]
        accident = np.cumsum(self.rng.random(len(who)) < 0.7)
        return self.claim_rows(who, accident, self.rng.integers(0, 730, accident.max() + 1)[accident], 7.5)

    def innocents(self) -> None:
        for firm in range(self.n // 1500):
            staff = self.rng.integers(0, self.n, self.rng.integers(4, 30))
            for kind in self.rng.choice(["iban", "phone", "ip", "email"], self.rng.integers(1, 4), replace=False):
                self.details[kind][staff] = 2 * self.n + firm
        for kind in ("phone", "device"):  # recycled numbers and second-hand phones
            later = self.some(0.01)
            self.details[kind][later] = self.rng.choice(self.details[kind], len(later))
        mobile = self.some(self.rate(0.1, 0.3))
        self.details["ip"][mobile] = 3 * self.n + self.zipf(max(5, self.n // 300), 0.7, 2, len(mobile))
        for kind in ("phone", "email", "device"):  # an agent's own, typed in for the customer
            typed = self.some(0.02)
            self.details[kind][typed] = 4 * self.n + self.nearby(typed, 4000, 0.3)

    def ring(self, kind: str) -> None:
        rng, number = self.rng, len(self.ring_kinds)
        near = np.flatnonzero((np.abs(self.place - rng.random()) < 3000 / self.n) & (self.rings < 0))
        members = rng.choice(near, rng.integers(5, 25), replace=False)
        self.rings[members] = number
        self.ring_kinds.append(kind)
        rounds = 2 if kind == "staged" else 1
        who = np.concatenate([rng.permutation(members) for _ in range(rounds)])
        accident = np.arange(len(who)) // (3 if kind == "staged" else 1)
        day = rng.integers(0, 600) + rng.integers(0, 130, len(who))[accident]
        rows = self.claim_rows(who, 2 * self.n + 100 * number + accident, day, 8.1)
        if kind == "staged":
            for service, clients in (("garage", 700), ("doctor", 1500), ("lawyer", 2500)):
                rows.loc[rng.random(len(rows)) < 0.8, service] = self.nearby(members[:1], clients, 1)[0]
        else:
            self.respell[members] |= kind == "varied"
            for detail in ("phone", "email", "iban") + (("device", "ip") if kind == "shared" else ()):
                users = members[rng.random(len(members)) < (0.5 if kind == "shared" else 0.7)]
                self.details[detail][users] = (
                    5 * self.n + 10 * number + rng.integers(0, 1 + len(members) // 6, len(users))
                )
        self.claims.append(rows)

    def typo(self, word: str) -> str:
        at, letter = self.rng.integers(0, len(word)), self.rng.choice(list(word.lower()))
        head, tail = word[:at], word[at + 1 :]
        return (head + tail, head + letter + tail, head + tail[:1] + word[at] + tail[1:], head + letter + word[at:])[
            self.rng.integers(0, 4)
        ]

    def records(self) -> pd.DataFrame:
        """One row a record; the first n are the people's first ones."""
        rng, n = self.rng, self.n
        again = self.some(self.rate(0.08, 0.2))
        who = np.concatenate([np.arange(n), np.repeat(again, rng.geometric(0.6, len(again)))])
        family = np.where(rng.random(n) < 0.7, self.home, np.arange(n)[::-1])
        postcode = (self.place * max(3, n // 150)).astype(int)
        street = (self.words(20000, 2) + " " + rng.choice(list(STREET_KINDS), 20000))[
            (postcode * 7 + self.home % 5) % 20000
        ]
        phone, email = self.details["phone"], self.details["email"]
        table = (
            pd.DataFrame(
                {
                    "first_name": self.words(2000, 2)[self.zipf(2000, 1.0, 8, n)],
                    "last_name": self.words(80000, 3)[self.zipf(80000, 0.8, 20, n)][family],
                    "birth_date": (np.datetime64("1940-01-01") + rng.integers(0, 23000, n)).astype(str),
                    "address": text("", rng.integers(1, 120, n)[self.home]) + " " + street,
                    "postcode": text("", 10000 + postcode),
                    "phone": text("", 3400000000 + phone * 7919 % 99999989),
                    "email": text("", email * 104729 % 999999937)
                    + np.where(email % 3 == 0, "mail@libero.it", "post@gmail.com"),
                }
            )
            .iloc[who]
            .reset_index(drop=True)
        )
        later = np.arange(len(who)) >= n
        for column in table:
            cells = table[column].to_numpy(dtype=object, copy=True)
            wrong = np.flatnonzero(rng.random(len(who)) < np.where(later, self.rate(0.1, 0.3), 0.01))
            if column == "birth_date":
                cells[wrong] = [
                    (f"{d[:4]}-01-01", f"{d[:3]}{rng.integers(10)}{d[4:7]}-{min(d[8:], '28')}")[rng.integers(2)]
                    for d in cells[wrong]
                ]
            else:
                cells[wrong] = [self.typo(cell) for cell in cells[wrong]]
            table[column] = np.where(rng.random(len(who)) < np.where(later, self.rate(0.05, 0.25), 0.02), "", cells)
        moved = np.flatnonzero(later & (rng.random(len(who)) < 0.25))
        table.loc[moved, "address"] = text("", rng.integers(1, 120, len(moved))) + " " + rng.choice(street, len(moved))
        table.loc[moved, "postcode"] = text("", 10000 + rng.choice(postcode, len(moved)))
        for column, fresh in (
            ("phone", lambda i: text("", 3200000000 + i * 7919 % 99999989)),
            ("email", lambda i: text("", i * 7919) + "new@hotmail.it"),
        ):
            changed = np.flatnonzero(later & (rng.random(len(who)) < 0.4))
            table.loc[changed, column] = fresh(changed)
        short = self.some(0.3, len(who))
        table.loc[short, "address"] = table.loc[short, "address"].replace(STREET_KINDS, regex=True)
        for row in np.flatnonzero(self.respell[who]):
            phone, email, at = table.at[row, "phone"], table.at[row, "email"], rng.integers(1, 8)
            if phone:
                table.at[row, "phone"] = rng.choice(["+39 ", "0039", "", "+39-"]) + phone[:at] + " " + phone[at:]
            if email.endswith("@gmail.com"):
                table.at[row, "email"] = (email[:at] + "." + email[at:]).replace("@", rng.choice(["@", f"+{at}@"]))
        return table.assign(who=who)

    def write(self, folder: Path) -> None:
        rng, n = self.rng, self.n
        table = self.records()
        who = table.pop("who").to_numpy()
        ids = text("C", rng.permutation(len(who)))
        caught = rng.random(len(self.ring_kinds)) < 0.7
        known = np.where(self.rings >= 0, caught[self.rings] & (rng.random(n) < 0.25), rng.random(n) < 0.002)

        def save(name: str, **columns: object) -> None:
            frame = pd.DataFrame(columns)
            duckdb.register("frame", frame.iloc[rng.permutation(len(frame))].replace("", None))
            duckdb.sql(f"copy frame to '{folder / name}' (header)")

        save(
            "customers.csv",
            customer_id=ids,
            **table,
            agent=text("A", self.nearby(who, 400, 1.2)),
            registered=(np.datetime64("2014-01-01") + rng.integers(0, 730, len(who))).astype(str),
            premium=np.round(rng.lognormal(6.3, 0.4, len(who)), 2),
            confirmed_fraud=np.concatenate([known, np.zeros(len(who) - n)]).astype(int),
        )
        claims = pd.concat(self.claims, ignore_index=True)
        save(
            "claims.csv",
            accident_id=text("X", pd.factorize(claims["accident"] * 7919 % 99999989, sort=True)[0]),
            customer_id=ids[claims["who"]],
            day=(np.datetime64("2016-01-01") + claims["day"].to_numpy()).astype(str),
            **{
                s: np.where(claims[s] < 0, "", text(s[0].upper(), claims[s].to_numpy()))
                for s in ("garage", "doctor", "lawyer")
            },
            amount=claims["amount"],
        )
        online = np.flatnonzero((rng.random(n) < 0.8) | (self.rings >= 0))
        address = self.details["ip"][online] * 2654435761 % 2**32
        save(
            "logins.csv",
            customer_id=ids[online],
            device=text("dev-", self.details["device"][online] * 7919 % 999999937),
            ip=[".".join(map(str, int(a).to_bytes(4, "big"))) for a in address],
        )
        iban = [f"IT60X05428{number:017d}" for number in self.details["iban"] * 104729 % 99999999977]
        for person in np.flatnonzero(self.respell):
            at = rng.integers(2, 25)
            iban[person] = iban[person][:at] + rng.choice([" ", "-"]) + iban[person][at:]
        save("accounts.csv", customer_id=ids[:n], iban=iban)
        ring = np.flatnonzero(self.rings >= 0)
        save(
            "truth-rings.csv",
            customer=ids[ring],
            ring=self.rings[ring],
            known=known[ring].astype(int),
            kind=np.array(self.ring_kinds)[self.rings[ring]],
        )
        save("truth-persons.csv", customer=ids, person=who)
        save("truth-households.csv", customer=ids[:n], household=self.home)
        for name, content in {
            "kith.yaml": CONFIG,
            "kith-full.yaml": FULL,
            "kith-match.yaml": MATCH,
            "splink.yaml": SPLINK,
        }.items():
            (folder / name).write_text(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--people", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    book = Book(args.people, args.seed)
    book.innocents()
    for number in range(max(3, args.people // 2000)):
        book.ring(KINDS[number % len(KINDS)])
    book.write(args.folder)


if __name__ == "__main__":
    main()
