package kith.cluster.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.security.MessageDigest;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/**
 * Stands first on each of Giraph's channels. Giraph fails its task on any error there, so a guard
 * closes a stranger's connection before Giraph sees a byte or an exception of it.
 */
public sealed interface ChannelGuard {
  /** A channel that a server accepted has a parent, and a client's has none. */
  void protect(Channel channel);

  /** Mutual TLS with the job's key. */
  record Tls(SSLContext context) implements ChannelGuard {
    /** Long, because many JVMs start at once on busy machines. */
    private static final long HANDSHAKE_MILLIS = 120_000;

    @Override
    public void protect(Channel channel) {
      boolean accepted = channel.parent() != null;
      SSLEngine engine = context.createSSLEngine();
      engine.setUseClientMode(!accepted);
      engine.setNeedClientAuth(true);
      engine.setEnabledProtocols(new String[] {JobKey.PROTOCOL});
      SslHandler tls = new SslHandler(engine);
      tls.setHandshakeTimeoutMillis(HANDSHAKE_MILLIS);
      if (accepted) {
        channel
            .pipeline()
            .addFirst(
                new ChannelInboundHandlerAdapter() {
                  @Override
                  public void exceptionCaught(ChannelHandlerContext next, Throwable failure) {
                    if (tls.handshakeFuture().isSuccess()) {
                      next.fireExceptionCaught(failure);
                    } else {
                      shutOut(next);
                    }
                  }
                });
      }
      channel.pipeline().addFirst(tls);
    }
  }

  /**
   * A client's first bytes must be a password. That is enough on loopback, where nobody can listen
   * in, and saves a small run the start of TLS.
   */
  record Password(String password) implements ChannelGuard {
    @Override
    public void protect(Channel channel) {
      byte[] expected = password.getBytes(UTF_8);
      channel
          .pipeline()
          .addFirst(channel.parent() == null ? new Telling(expected) : new Asking(expected));
    }

    private static final class Telling extends ChannelInboundHandlerAdapter {
      private final byte[] password;

      Telling(byte[] password) {
        this.password = password;
      }

      @Override
      public void channelActive(ChannelHandlerContext next) {
        ChannelFuture unused = next.writeAndFlush(Unpooled.wrappedBuffer(password));
        next.fireChannelActive();
      }
    }

    private static final class Asking extends ByteToMessageDecoder {
      private final byte[] password;

      Asking(byte[] password) {
        this.password = password;
      }

      @Override
      protected void decode(ChannelHandlerContext next, ByteBuf in, List<Object> out) {
        if (in.readableBytes() < password.length) {
          return;
        }
        if (MessageDigest.isEqual(password, ByteBufUtil.getBytes(in.readSlice(password.length)))) {
          next.pipeline().remove(this);
        } else {
          in.skipBytes(in.readableBytes());
          shutOut(next);
        }
      }

      @Override
      public void exceptionCaught(ChannelHandlerContext next, Throwable failure) {
        shutOut(next);
      }
    }
  }

  private static void shutOut(ChannelHandlerContext stranger) {
    ChannelFuture unused = stranger.close();
  }
}
