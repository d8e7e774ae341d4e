package io.askwire.app.signin;

import io.askwire.app.database.Database;
import io.askwire.app.settings.IdentityProvider;
import io.askwire.app.settings.Settings;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcConfig;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;

/**
 * Gives quarkus-oidc the database's key for its state cookie, so that one instance can finish a
 * sign-in that another began.
 */
@Singleton
class OidcTenant implements TenantConfigResolver {

  private final Settings settings;
  private final OidcConfig configured;
  private final Database database;

  OidcTenant(Settings settings, OidcConfig configured, Database database) {
    this.settings = settings;
    this.configured = configured;
    this.database = database;
  }

  @Override
  public Uni<OidcTenantConfig> resolve(
      RoutingContext request, OidcRequestContext<OidcTenantConfig> context) {
    return settings.identityProvider().isPresent()
            && request.normalizedPath().equals(IdentityProvider.CALLBACK)
        ? context.runBlocking(this::withSharedKey)
        : Uni.createFrom().nullItem();
  }

  private OidcTenantConfig withSharedKey() {
    return OidcTenantConfig.builder(OidcConfig.getDefaultTenant(configured))
        .tenantId("askwire")
        .enableTenant()
        .authentication()
        .stateSecret(database.secret("oidc"))
        .end()
        .build();
  }
}
