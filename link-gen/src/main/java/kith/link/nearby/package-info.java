/** Jobs: customers' places in, the weighted pairs of neighbours out. */
package kith.link.nearby;
