/** `kith serve`: the server, and the views of a run that it gives as JSON. */
package kith.report.explorer;
