package io.askwire.app.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jboss.resteasy.reactive.server.spi.ServerMessageBodyWriter;
import org.jboss.resteasy.reactive.server.spi.ServerRequestContext;

/**
 * Hands a response over whole. Quarkus would stream it, and keep a worker until the client reads.
 */
@Provider
@Produces(MediaType.APPLICATION_JSON)
public class JsonWriter extends ServerMessageBodyWriter.AllWriteableMessageBodyWriter {
  private final ObjectMapper json;

  JsonWriter(ObjectMapper json) {
    this.json = json;
  }

  @Override
  public void writeResponse(Object value, Type generic, ServerRequestContext context)
      throws IOException {
    context.serverResponse().end(json.writeValueAsBytes(value));
  }

  @Override
  public void writeTo(
      Object value,
      Class<?> type,
      Type generic,
      Annotation[] annotations,
      MediaType media,
      MultivaluedMap<String, Object> headers,
      OutputStream bytes)
      throws IOException {
    bytes.write(json.writeValueAsBytes(value));
  }
}
