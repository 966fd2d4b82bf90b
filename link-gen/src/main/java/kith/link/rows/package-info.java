/** The mappers over a user's tables: rows in, the records of the persons and holders jobs out. */
package kith.link.rows;
