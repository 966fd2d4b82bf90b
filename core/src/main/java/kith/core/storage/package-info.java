/** Records in, Avro, CSV and JSON files with checksums out, on any Hadoop file system; and back. */
package kith.core.storage;
