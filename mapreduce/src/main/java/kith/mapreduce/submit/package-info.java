/** What a job asks of its cluster, and how the driver follows it there or in its own JVM. */
package kith.mapreduce.submit;
