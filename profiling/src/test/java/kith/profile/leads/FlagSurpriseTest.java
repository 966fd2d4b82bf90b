package kith.profile.leads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.BigIntegerMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagSurpriseTest {
  @ParameterizedTest
  @CsvSource({"2000,10,12,4", "2000,10,1500,3", "50,50,5,5", "100000,400,400,400", "1000,100,30,4"})
  void itIsTheHypergeometricTailEvenBelowTheRangeOfDoubles(
      int customers, int flagged, int size, int hits) {
    BigInteger ways =
        IntStream.rangeClosed(hits, Math.min(size, flagged))
            .mapToObj(k ->
                BigIntegerMath.binomial(flagged, k)
                    .multiply(BigIntegerMath.binomial(customers - flagged, size - k)))
            .reduce(BigInteger.ZERO, BigInteger::add);
    BigDecimal odds =
        new BigDecimal(BigIntegerMath.binomial(customers, size))
            .divide(new BigDecimal(ways), MathContext.DECIMAL64);
    assertThat(new FlagSurprise(customers, flagged).of(size, hits))
        .isCloseTo(Math.log10(odds.unscaledValue().doubleValue()) - odds.scale(), within(1e-6));
  }
}
