tables: {t: t.csv}
customers: {table: t, id: id, person: code, flag: fraud}
links:
  card: {table: t, key: card}
  agent: {table: t, key: agent, probability: 0.02, show_keys: true}
  email: {table: t, key: email}
attributes: {town: {column: town}}
