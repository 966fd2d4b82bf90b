# Made-up people, some of whom have several records. truth.csv says who is who.
tables: {people: people.csv}
customers: {table: people, id: id}
links:
  same:
    type: match
    table: people
    fields: {first_name: name, last_name: name, born: date, address: address, phone: phone}
