package io.askwire.router.channel.mail;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.router.support.Text;
import jakarta.mail.internet.MimeUtility;
import java.io.IOException;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class HeaderTextTest {
  @Property(seed = "1", tries = 300)
  void aReaderSeesTheTextOnOneLineAndNoOtherHeader(@ForAll("subjects") String subject)
      throws IOException {
    String header = HeaderText.subject(subject);

    assertThat(header).matches("[ -~]*(\r\n [ -~]+)*");
    assertThat(MimeUtility.decodeText(MimeUtility.unfold(header))).isEqualTo(Text.oneLine(subject));
  }

  @Provide
  Arbitrary<String> subjects() {
    return Arbitraries.of(
            "word", " ", "\r\n", "Bcc: x@y.z", "=?UTF-8?Q?a?=", "漢", "😀", "\t", "\u2028")
        .list()
        .ofMaxSize(18)
        .map(parts -> String.join("", parts));
  }
}
