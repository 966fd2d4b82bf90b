/**
 * One class for each type of link. Its section of the config goes in; its keys' form and weight
 * come out.
 */
package kith.link.type;
