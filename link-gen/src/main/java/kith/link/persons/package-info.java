/**
 * Job: customer records in, numbered persons out. It also joins the links that go through a second
 * table.
 */
package kith.link.persons;
