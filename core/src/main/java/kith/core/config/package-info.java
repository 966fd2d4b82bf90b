/** YAML text in, checked sections out. An error names the setting and suggests what was meant. */
package kith.core.config;
