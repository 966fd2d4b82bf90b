/** The jobs that measure: gathered communities in, their Avro and CSV rows out. */
package kith.profile.measures;
