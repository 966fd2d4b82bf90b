/** Job: pairs and their reasons in, ordinary edges with all links combined out. */
package kith.link.edges;
