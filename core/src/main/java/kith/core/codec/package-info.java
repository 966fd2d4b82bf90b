/**
 * The one wire format. Fields go into a {@link kith.core.codec.Packer}, and come out as the fields
 * of a {@link kith.core.codec.WireRecord}.
 */
package kith.core.codec;
