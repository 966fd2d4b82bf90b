package kith.core.config;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where a table is and how it is written.
 *
 * @param path a qualified file, folder or glob
 * @param delimiter null to find it from the header
 * @param columns the names of the columns of a table without a header, else empty
 * @param dateOrder how to read 01/02/2016; null to find it from the dates themselves
 * @param allowedBadRows how many malformed rows may be set aside before the run stops
 */
public record Table(
    String name,
    String path,
    @Nullable Character delimiter,
    String encoding,
    ImmutableList<String> columns,
    @Nullable DateOrder dateOrder,
    int allowedBadRows)
    implements Serializable {
  public enum DateOrder {
    DMY,
    MDY
  }
}
