/** Job: each customer's big keys in, groups of customers with the same big keys out. */
package kith.link.groups;
