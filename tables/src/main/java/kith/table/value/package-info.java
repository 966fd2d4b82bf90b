/** The text or typed value of a cell in, a date, number, folded key or "missing" out. */
package kith.table.value;
