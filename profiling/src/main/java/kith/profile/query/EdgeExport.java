package kith.profile.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.BitSet;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import kith.core.avro.MemberProfile;
import kith.core.collect.Bytes;
import kith.core.collect.TextIndex;
import kith.core.network.Groups;
import kith.core.network.WholeNetwork;
import kith.core.stage.Network;
import kith.core.stage.Profiles;
import kith.core.storage.CsvOutput;
import kith.mapreduce.block.Buckets;
import kith.mapreduce.task.Reduction;
import kith.mapreduce.task.Task;
import org.apache.avro.Schema;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Lists every kept edge of a run, or of one community, in one file.
 *
 * @param profiles null if the run has not been profiled
 * @param community 0 for the whole network
 */
public record EdgeExport(
    Network network,
    double minProbability,
    @Nullable Profiles profiles,
    long community,
    Format format)
    implements Reduction {
  public static final String FILE = "export";

  /** Control characters, which XML cannot hold even as references. */
  private static final CharMatcher NOT_XML =
      CharMatcher.inRange('\0', '\u001F').or(CharMatcher.anyOf("\uFFFE\uFFFF"));

  /** Each with the usual bytes of one edge. */
  public enum Format {
    EDGES(40),
    GRAPHML(90);

    public final int bytesPerEdge;

    Format(int bytesPerEdge) {
      this.bytesPerEdge = bytesPerEdge;
    }
  }

  private interface EdgeSink {
    void write(int source, int target, double weight) throws IOException, XMLStreamException;
  }

  @Override
  public void reduce(Task task, Buckets buckets) throws IOException {
    TextIndex ids = network.readIds(task.conf());
    BitSet chosen = new BitSet();
    chosen.set(0, community == 0 ? ids.size() : 0);
    Int2ObjectMap<MemberProfile> rows = new Int2ObjectOpenHashMap<>();
    Bytes id = new Bytes();
    if (profiles != null && (community != 0 || format == Format.GRAPHML)) {
      profiles.readMembers(
          task.conf(),
          member -> {
            if (community == 0 || member.getCommunity() == community) {
              int customer = ids.find(id.view((Utf8) member.getCustomer()));
              chosen.set(customer);
              rows.merge(
                  customer,
                  MemberProfile.newBuilder(member).build(),
                  (a, b) -> a.getCommunity() < b.getCommunity() ? a : b);
            }
          });
    }
    try {
      if (format == Format.GRAPHML) {
        writeGraphMl(task, ids, chosen, rows);
        return;
      }
      try (CsvOutput csv = task.csv(FILE)) {
        csv.row("source", "target", "weight");
        forEachEdge(
            task,
            chosen,
            (source, target, weight) ->
                csv.text(ids.get(source, id)).text(ids.get(target, id)).number(weight).endRow());
      }
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private void forEachEdge(Task task, BitSet chosen, EdgeSink sink)
      throws IOException, XMLStreamException {
    WholeNetwork whole = new WholeNetwork(network.reader(task.conf()), minProbability);
    WholeNetwork.Adjacency adjacency = whole.new Adjacency();
    IntArrayList targets = new IntArrayList();
    DoubleArrayList weights = new DoubleArrayList();
    // Group by group, so that each group's neighbours are derived once.
    for (int source :
        Ints.concat(
            whole.members().values(),
            chosen.stream().filter(customer -> whole.groupOf(customer) == Groups.NONE).toArray())) {
      if (!chosen.get(source)) {
        continue;
      }
      adjacency.forEachEdge(
          source,
          (target, weight, unused) -> {
            if (target > source && chosen.get(target)) {
              targets.add(target);
              weights.add(weight);
            }
          });
      for (int i = 0; i < targets.size(); i++) {
        sink.write(source, targets.getInt(i), weights.getDouble(i));
      }
      targets.clear();
      weights.clear();
    }
  }

  private void writeGraphMl(
      Task task, TextIndex ids, BitSet chosen, Int2ObjectMap<MemberProfile> rows)
      throws IOException, XMLStreamException {
    List<Schema.Field> measures =
        MemberProfile.getClassSchema().getFields().stream().skip(1).toList();
    try (Writer out = new BufferedWriter(new OutputStreamWriter(task.create(FILE), UTF_8))) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      start(xml, "graphml", "xmlns", "http://graphml.graphdrawing.org/xmlns");
      declare(xml, "node", "label", "string");
      for (Schema.Field measure : measures) {
        declare(xml, "node", measure.name(), measure.schema().getName());
      }
      declare(xml, "edge", "weight", "double");
      start(xml, "graph", "edgedefault", "undirected");
      for (int customer : chosen.stream().toArray()) {
        start(xml, "node", "id", "n" + customer);
        data(xml, "label", NOT_XML.replaceFrom(ids.get(customer, new Bytes()).toString(), ' '));
        for (Schema.Field measure :
            rows.containsKey(customer) ? measures : List.<Schema.Field>of()) {
          data(xml, measure.name(), rows.get(customer).get(measure.pos()).toString());
        }
        end(xml);
      }
      forEachEdge(
          task,
          chosen,
          (source, target, weight) -> {
            start(xml, "edge", "source", "n" + source, "target", "n" + target);
            data(xml, "weight", Double.toString(weight));
            end(xml);
          });
      xml.writeEndDocument();
      xml.flush();
    }
  }

  private static void declare(XMLStreamWriter xml, String owner, String name, String type)
      throws XMLStreamException {
    start(xml, "key", "id", name, "for", owner, "attr.name", name, "attr.type", type);
    end(xml);
  }

  private static void data(XMLStreamWriter xml, String key, String value)
      throws XMLStreamException {
    start(xml, "data", "key", key);
    xml.writeCharacters(value);
    xml.writeEndElement();
  }

  private static void start(XMLStreamWriter xml, String element, String... attributes)
      throws XMLStreamException {
    xml.writeStartElement(element);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], attributes[i + 1]);
    }
  }

  private static void end(XMLStreamWriter xml) throws XMLStreamException {
    xml.writeEndElement();
    xml.writeCharacters("\n");
  }
}
