/**
 * Label propagation that heeds attributes: first labels in, overlapping communities of alike
 * customers out.
 */
package kith.cluster.attributes;
