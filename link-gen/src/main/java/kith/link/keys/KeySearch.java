package kith.link.keys;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kith.core.InputException;
import kith.core.avro.WordLine;
import kith.core.collect.Bytes;
import kith.core.stage.Network;
import kith.core.storage.AvroFiles;
import kith.core.storage.Locations;
import kith.core.storage.RandomReader;
import kith.core.storage.StageFiles;
import kith.link.edges.KeyRules;
import kith.link.model.KeyForm;
import kith.link.model.KeyText;
import kith.link.model.Link;
import kith.link.type.LinkTypes;
import kith.mapreduce.index.IndexFiles;
import kith.mapreduce.task.Secret;
import kith.table.file.TextFiles;
import kith.table.value.Folding;
import org.apache.avro.file.DataFileWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * Finds who holds a key that is typed in whole, spelt in any way that its link would have taken.
 */
public final class KeySearch {
  private static final String WORDS = "words";
  private static final CharMatcher SPACING = CharMatcher.whitespace().or(CharMatcher.anyOf("-."));

  private final IndexFiles index;
  private final KeyFingerprints fingerprints;
  private final List<Spelling> links = new ArrayList<>();

  private record Spelling(
      int link, KeyForm form, boolean hasParts, boolean caseSensitive, boolean shown) {}

  /** One of a key's holders, and the label that the key has in the network. */
  public record Found(int link, String label, int customer, boolean shared) {}

  /** Makes the secret of a new network, in its folder. */
  public static Secret newSecret(Configuration conf, Path folder) throws IOException {
    byte[] bytes = new byte[KeyFingerprints.SECRET_BYTES];
    new SecureRandom().nextBytes(bytes);
    try (OutputStream out =
        folder.getFileSystem(conf).create(new Path(folder, StageFiles.SECRET))) {
      out.write(bytes);
    }
    return Secret.of(bytes);
  }

  /** Copies each link's own words into a new network, since a search must spell keys as it did. */
  public static void keepWords(Configuration conf, List<Link> links, Path folder)
      throws IOException {
    if (links.stream().allMatch(link -> link.words() == null)) {
      return;
    }
    try (DataFileWriter<WordLine> file =
        AvroFiles.create(conf, new Path(folder, AvroFiles.partName(WORDS, 0)), new WordLine())) {
      for (int link = 0; link < links.size(); link++) {
        String words = links.get(link).words();
        for (String line :
            words == null ? List.<String>of() : TextFiles.lines(conf, new Path(words))) {
          file.append(new WordLine(link, line));
        }
      }
    }
  }

  /**
   * Refuses a network whose keys this user cannot search. {@code settings} are those of its config.
   */
  public KeySearch(
      Configuration conf, RandomReader reader, Network network, Map<String, String> settings)
      throws IOException {
    InputException.require(
        !network.files().parts(KeyFingerprints.INDEX).isEmpty(),
        "its network was linked by an earlier release; link it again");
    index = new IndexFiles(reader, network.files(), KeyFingerprints.INDEX);
    Path secret = new Path(network.files().folder(), StageFiles.SECRET);
    try (FSDataInputStream in = secret.getFileSystem(conf).open(secret)) {
      byte[] bytes = new byte[KeyFingerprints.SECRET_BYTES];
      in.readFully(bytes);
      fingerprints = new KeyFingerprints(bytes);
    } catch (IOException e) {
      throw new InputException(
          Locations.show(secret) + " is gone, or only the run's owner may read it");
    }
    ListMultimap<Integer, String> words = ArrayListMultimap.create();
    network
        .files()
        .readAll(
            conf,
            WORDS,
            new WordLine(),
            line -> words.put(line.getLink(), line.getLine().toString()));
    for (int link = 0; link < network.links().size(); link++) {
      String prefix = "links." + network.links().get(link) + ".";
      Function<String, String> setting = name -> settings.getOrDefault(prefix + name, "");
      KeyForm form = LinkTypes.storedForm(setting, words.get(link));
      if (form != null) {
        links.add(
            new Spelling(
                link,
                form,
                setting.apply("key").matches("\\[.*, .*]"),
                Boolean.parseBoolean(setting.apply("case_sensitive")),
                Boolean.parseBoolean(setting.apply("show_keys"))));
      }
    }
  }

  /** A key of several columns has bars between its parts, or commas. */
  public ImmutableSet<Found> find(String typed) throws IOException {
    ImmutableSet.Builder<Found> found = ImmutableSet.builder();
    Folding folding = new Folding();
    for (Spelling link : links) {
      for (String text :
          ImmutableSet.of(
              typed.strip(), link.hasParts ? typed.replace(',', '|') : SPACING.removeFrom(typed))) {
        Bytes key =
            folding.fold(
                link.link, KeyText.listed(text, link.form, link.hasParts), link.caseSensitive);
        long fingerprint = fingerprints.of(key.hash());
        for (KeyFingerprints.Holder holder =
                new KeyFingerprints.Holder(index.find(key.hash(), link.link, (int) fingerprint));
            holder.next(); ) {
          if (holder.has(fingerprint)) {
            found.add(
                new Found(
                    link.link, KeyRules.label(key, link.shown), holder.customer, holder.shared));
          }
        }
      }
    }
    return found.build();
  }
}
