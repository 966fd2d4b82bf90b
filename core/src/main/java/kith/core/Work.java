package kith.core;

import java.io.IOException;

/** Work that has a result and may fail on its files. */
public interface Work<T> {
  T run() throws IOException;
}
