package io.askwire.system.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.zonky.test.db.postgres.embedded.PgBinaryResolver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/**
 * An installed PostgreSQL in the one form that the embedded runner takes: an archive, here of
 * links.
 */
record InstalledBinaries(File home) implements PgBinaryResolver {
  static InstalledBinaries in(Path home) {
    assumeTrue(Files.exists(home.resolve("bin/initdb")), "there is no PostgreSQL in " + home);
    return new InstalledBinaries(home.toFile());
  }

  static InstalledBinaries debiansNewest() {
    File[] homes =
        new File("/usr/lib/postgresql").listFiles(home -> new File(home, "bin/initdb").exists());
    assumeTrue(homes != null && homes.length > 0, "Debian's postgresql is not installed");
    return new InstalledBinaries(Collections.max(List.of(homes)));
  }

  @Override
  public InputStream getPgBinary(String system, String architecture) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var archive = new TarArchiveOutputStream(new XZCompressorOutputStream(bytes))) {
      var folder = new TarArchiveEntry("bin/");
      folder.setModTime(0);
      archive.putArchiveEntry(folder);
      archive.closeArchiveEntry();
      for (String program : List.of("bin/initdb", "bin/pg_ctl", "bin/postgres")) {
        var link = new TarArchiveEntry(program, TarConstants.LF_SYMLINK);
        link.setLinkName(new File(home, program).getPath());
        link.setModTime(0);
        archive.putArchiveEntry(link);
        archive.closeArchiveEntry();
      }
    }
    return new ByteArrayInputStream(bytes.toByteArray());
  }
}
