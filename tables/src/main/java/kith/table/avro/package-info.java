/** An Avro file in, rows of text cells out. */
package kith.table.avro;
