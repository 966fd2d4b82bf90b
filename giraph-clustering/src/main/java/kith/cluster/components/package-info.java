/**
 * Phases that algorithms end with: labels in; connected components, and then numbered communities,
 * out.
 */
package kith.cluster.components;
