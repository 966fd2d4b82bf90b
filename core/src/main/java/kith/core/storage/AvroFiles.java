package kith.core.storage;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.InputStream;
import kith.core.avro.Customer;
import kith.core.collect.Bytes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads and writes Avro container files of Kith's records on any Hadoop file system. */
public final class AvroFiles {

  private static final SpecificData MODEL = new SpecificData(AvroFiles.class.getClassLoader());

  static {
    MODEL.setCustomCoders(true);
    MODEL.setFastReaderEnabled(false); // It would pass over the generated decoders.
    // Avro loads no class that a file names unless it is trusted.
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(),
            type -> type.getPackageName().equals(Customer.class.getPackageName())));
  }

  private AvroFiles() {}

  /** Takes records one by one. The record is reused, so copy what must outlive the call. */
  public interface Visitor<T> {
    void visit(T record) throws IOException;
  }

  /** The name of one part of a data set, such as {@code edges-00003.avro}. */
  public static String partName(String dataSet, int part) {
    return dataSet + "-" + Strings.padStart(Integer.toString(part), 5, '0') + StageFiles.AVRO;
  }

  /** Goes straight to a record's generated encoder, past Avro's search for one at every record. */
  private static final class Generated<T extends SpecificRecord> implements DatumWriter<T> {
    @Override
    public void setSchema(Schema schema) {}

    @Override
    public void write(T record, Encoder out) throws IOException {
      ((SpecificRecordBase) record).customEncode(out);
    }
  }

  public static <T extends SpecificRecord> DataFileWriter<T> create(
      Configuration conf, Path file, T example) throws IOException {
    return new DataFileWriter<T>(new Generated<>())
        // The default encoder takes a lock for each byte.
        .setEncoder(out -> EncoderFactory.get().binaryEncoder(out, null))
        .create(example.getSchema(), FileChecksum.create(conf, file));
  }

  /** It must be told the schema that the records were written with. */
  public static <T extends SpecificRecord> DatumReader<T> decoder(T example) {
    return new SpecificDatumReader<>(null, example.getSchema(), MODEL);
  }

  /** Tells a decoder the schema of one block, and returns the block's records. */
  public static Decoder open(DatumReader<?> decoder, Schema written, Bytes block) {
    decoder.setSchema(written);
    return DecoderFactory.get().binaryDecoder(block.array(), block.offset(), block.length(), null);
  }

  /** Reads every record into {@code reused}, and leaves the stream open. */
  static <T extends SpecificRecord> void read(InputStream in, T reused, Visitor<T> visitor)
      throws IOException {
    DataFileStream<T> records = new DataFileStream<>(in, decoder(reused));
    while (records.hasNext()) {
      visitor.visit(records.next(reused));
    }
  }
}
