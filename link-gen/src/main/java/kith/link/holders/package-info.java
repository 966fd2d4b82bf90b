/** Job: rows that name a customer id in, the same rows under the number of that customer out. */
package kith.link.holders;
