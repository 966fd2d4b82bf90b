/**
 * A sample of the records in; the rules that find candidate pairs, the model that scores them and
 * the clustering of scored pairs out. Nothing here knows Hadoop.
 */
package kith.link.match.model;
