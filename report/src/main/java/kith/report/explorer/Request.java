package kith.report.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import java.net.URLDecoder;
import java.util.List;
import kith.core.InputException;

/** The parameters of one request, from its address or its form. */
public record Request(ImmutableListMultimap<String, String> parameters) {
  static Request parse(String encoded) {
    ImmutableListMultimap.Builder<String, String> parameters = ImmutableListMultimap.builder();
    for (String pair : Splitter.on('&').omitEmptyStrings().split(encoded)) {
      List<String> halves = Splitter.on('=').limit(2).splitToList(pair);
      try {
        parameters.put(
            URLDecoder.decode(halves.get(0), UTF_8),
            URLDecoder.decode(Iterables.get(halves, 1, ""), UTF_8));
      } catch (IllegalArgumentException e) {
        throw new InputException("the address is malformed");
      }
    }
    return new Request(parameters.build());
  }

  /** Empty if it is not given. */
  String text(String name) {
    return parameters.get(name).stream().findFirst().orElse("");
  }

  /** 0 if it is not given. */
  int number(String name) {
    Integer number = text(name).isEmpty() ? Integer.valueOf(0) : Ints.tryParse(text(name));
    if (number == null || number < 0 || number > Integer.MAX_VALUE / 2) {
      throw new InputException("'" + name + "' must be a whole number");
    }
    return number;
  }
}
