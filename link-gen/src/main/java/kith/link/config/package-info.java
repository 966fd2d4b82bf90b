/** A config file in, the checked customers, links and attributes out. */
package kith.link.config;
