package io.askwire.router.channel;

import io.askwire.router.channel.mail.MimeWriter;
import io.askwire.router.channel.mail.PooledMailSender;
import io.askwire.router.channel.mail.SmtpServer;
import io.askwire.router.channel.rabbitmq.Broker;
import io.askwire.router.channel.rabbitmq.CloudEventWriter;
import io.askwire.router.channel.rabbitmq.ConfirmedPublisher;
import io.askwire.router.channel.webhook.WebhookComponent;
import io.askwire.router.channel.webhook.WebhookSigner;
import io.askwire.router.channel.x.PostText;
import io.askwire.router.channel.x.XAccount;
import io.askwire.router.channel.x.XPoster;
import io.askwire.router.following.UnsubscribeLinks;
import io.askwire.router.routes.Extensions;
import io.askwire.router.support.Settings;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The servers that the settings name. */
public final class Connections implements AutoCloseable {
  private final Settings settings;
  private final UnsubscribeLinks unsubscribeLinks;
  private final Clock clock;
  private final String publicUrl;
  private final Optional<MimeWriter> mimeWriter;
  private final Optional<PooledMailSender> mailSender;
  private final Optional<XPoster> xPoster;
  private final Optional<Broker> broker;
  private final Optional<ConfirmedPublisher> publisher;

  public Connections(Settings settings, UnsubscribeLinks unsubscribeLinks, Clock clock) {
    this.unsubscribeLinks = unsubscribeLinks;
    this.settings = settings;
    this.clock = clock;
    publicUrl = settings.publicUrl();
    Optional<SmtpServer> smtp = SmtpServer.from(settings);
    mimeWriter = smtp.map(server -> new MimeWriter(server, unsubscribeLinks));
    mailSender = smtp.map(server -> new PooledMailSender(server, clock));
    xPoster = XAccount.from(settings).map(XPoster::new);
    broker = Broker.from(settings);
    publisher = broker.map(ConfirmedPublisher::new);
  }

  public Extensions extensions() {
    Map<String, Object> beans = new HashMap<>();
    mailSender.ifPresent(sender -> beans.put("smtpPool", sender));
    return new Extensions(
        Map.of(
            "cloudevent:json",
            options -> new CloudEventWriter(publicUrl, (String) options.remove("type")),
            "mime:message",
            options -> mimeWriter.orElseThrow(() -> unset("ASKWIRE_SMTP_URL")),
            "sign:webhook",
            options -> new WebhookSigner(settings, options.remove("secretIn"), clock),
            "x:defuse",
            options -> PostText::defuseBody,
            "x:post",
            options -> xPoster.orElseThrow(() -> unset("the four TWITTER_ settings")),
            "rabbitmq:publish",
            options -> publisher.orElseThrow(() -> unset("ASKWIRE_AMQP_URL"))),
        Map.of("http", WebhookComponent::new, "https", WebhookComponent::new),
        beans,
        unsubscribeLinks);
  }

  /** Sets up on the servers what their other users rely on. */
  public void prepare() {
    broker.ifPresent(Broker::declareNow);
  }

  @Override
  public void close() {
    mailSender.ifPresent(PooledMailSender::close);
    broker.ifPresent(Broker::close);
  }

  private static IllegalArgumentException unset(String setting) {
    return new IllegalArgumentException(
        "this step needs " + setting + "; name that in the channel's requires");
  }
}
