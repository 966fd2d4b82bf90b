# The same insurer with every type of link, and attributes for the particle swarms.
tables:
  customers: customers.csv
  quote_roles: quote_roles.csv
  quotes: quotes.csv
  cards: cards.csv
  plates: plates.csv
  emails: emails.csv
  phones: phones.csv
  towns: towns.csv
customers:
  table: customers
  id: customer_id
  person: fiscal_code
  registered: registered
  flag: confirmed_fraud
  location: {latitude: latitude, longitude: longitude, town: town}
towns: {table: towns, id: town, population: population, area: area_km2}
links:
  broker:
    table: quote_roles
    via: {table: quotes, column: quote_id}
    key: agent_code
    probability: 0.5
    show_keys: true
  card: {table: cards, key: card_number}
  plate: {table: plates, key: plate, ignore: fake_plates.txt}
  email: {type: email, table: emails, key: email}
  phone: {type: phone, table: phones, key: phone, region: IT}
  employer: {type: domain, table: emails, key: email}
  address: {type: address}
  family: {type: surname, table: customers, key: last_name}
  birth: {type: birth_date, table: customers, key: birth_date}
attributes:
  town: {column: town}
  product: {column: product}
  age: {column: age, bin_width: 10}
