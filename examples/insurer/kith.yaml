# A small synthetic insurer, with households, agents' books and four fraud rings.
tables:
  customers: customers.csv
  quote_roles: quote_roles.csv
  quotes: quotes.csv
  cards: cards.csv
  plates: plates.csv
  emails: emails.csv
  addresses: addresses.csv
  logins: logins.csv
  claims: claims.csv
  policies: policies.csv
customers:
  table: customers
  id: customer_id
  person: fiscal_code      # records with one code are one customer
  registered: registered
  flag: confirmed_fraud    # the known cases; this also starts the search for rings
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
  home: {table: addresses, key: address, clean: address, probability: 0.7}
  device: {table: logins, key: device, probability: 0.9}
  garage: {table: claims, key: garage, probability: 0.01, show_keys: true}
  doctor: {table: claims, key: doctor, probability: 0.01, show_keys: true}
  lawyer: {table: claims, key: lawyer, probability: 0.01, show_keys: true}
measures:
  claims: {table: claims, sum: amount}
  premium: {table: policies, sum: premium}
  loss_ratio: {ratio: [claims, premium]}
