/** Job: customers' attribute values and flags in, the network's attribute files out. */
package kith.link.attributes;
