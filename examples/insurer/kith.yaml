# A small synthetic insurer, with households, agents' books and one fraud ring.
tables:
  customers: customers.csv
  quote_roles: quote_roles.csv
  quotes: quotes.csv
  cards: cards.csv
  plates: plates.csv
  emails: emails.csv
customers:
  table: customers
  id: customer_id
  person: fiscal_code      # records with one code are one customer
  registered: registered
  flag: confirmed_fraud    # known cases rank the communities
links:
  broker:                  # the agent is in a second table
    table: quote_roles
    via: {table: quotes, column: quote_id}
    key: agent_code
    probability: 0.5
    show_keys: true        # agent codes need no masking
  card: {table: cards, key: card_number}
  plate: {table: plates, key: plate, ignore: fake_plates.txt}
  email: {table: emails, key: email, probability: 0.9}
