package io.askwire.app.tag;

import io.askwire.app.paging.Page;
import io.askwire.app.paging.PageRequest;
import io.askwire.app.settings.Settings;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The REST API for tags. */
@Path("/tag")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Tags")
public class TagResource {
  private final Tags tags;
  private final Settings settings;

  TagResource(Tags tags, Settings settings) {
    this.tags = tags;
    this.settings = settings;
  }

  @GET
  @Operation(summary = "List the tags, most used first")
  public Page<TagUse> list(
      @Parameter(description = "How the tag starts") @RestQuery @DefaultValue("") String q,
      @Parameter(description = "The number of tags already seen") @RestQuery @Nullable String after,
      @Parameter(description = PageRequest.LIMIT) @RestQuery @Nullable String limit) {
    PageRequest request = PageRequest.parse(after, limit);
    URI list = settings.link("/tag?q=" + URLEncoder.encode(q, StandardCharsets.UTF_8));
    return request.page(tags.startingWith(q, request), tag -> tag, list);
  }
}
