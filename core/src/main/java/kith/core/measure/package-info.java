/**
 * A customer's amounts in; their exact sums, means, counts and ratios for any set of customers out.
 */
package kith.core.measure;
