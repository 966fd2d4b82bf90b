package kith.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The tests of one subclass share a browser. They are skipped where there is none. */
abstract class BrowserTest {
  static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    Browser.assumeInstalled();
    browser = new Browser();
  }

  @AfterAll
  static void stop() throws Exception {
    if (browser != null) {
      browser.close();
    }
  }
}
