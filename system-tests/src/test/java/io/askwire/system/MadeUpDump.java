package io.askwire.system;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Writes a Posts.xml with three answers for each question. Half of a post's words are stop words,
 * and the rest follow Zipf's law as those of real text do, and so do the tags.
 */
final class MadeUpDump {
  private static final int TAGS = 5_000;
  private static final int WORDS_IN_A_PARAGRAPH = 60;

  private static final List<String> STOP_WORDS =
      List.of("the", "of", "and", "a", "to", "in", "is", "it", "that", "for", "with", "you");
  private static final List<String> WORDS =
      IntStream.range(0, 50_000).mapToObj(MadeUpDump::spell).toList();
  private static final LocalDateTime START = LocalDateTime.of(2015, 1, 1, 0, 0);

  private final SplittableRandom random = new SplittableRandom(1);
  private final int postBytes;
  private int id;

  MadeUpDump(int postBytes) {
    this.postBytes = postBytes;
  }

  /** The number of the first question's answers. */
  static int longThread(int questions) {
    return Math.max(30, questions / 20);
  }

  /** A post in Markdown. */
  String markdown() {
    return text("%s**%s** [%s](https://example.com/)\n\n");
  }

  /** The word of rank 0 is in nearly every post. */
  static String word(int rank) {
    return WORDS.get(rank);
  }

  /** The first question gets the long thread, and about one in twenty no answer. */
  void write(Path file, int questions) throws IOException {
    int[] ids = new int[questions];
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("<posts>\n");
      for (int n = 0; n < questions; n++) {
        ids[n] = id + 1;
        out.write(
            row(
                "PostTypeId='1' Title='%s?' Tags='|%s|%s|'"
                    .formatted(words(10).strip(), word(rank(TAGS)), word(rank(TAGS)))));
        for (int answer = 0; answer < 3; answer++) {
          int parent =
              n * 3 + answer < longThread(questions) ? 0 : Math.max(1, n - random.nextInt(20));
          out.write(row("PostTypeId='2' ParentId='" + ids[parent] + "'"));
        }
      }
      out.write("</posts>\n");
    }
  }

  private String row(String attributes) {
    id++;
    String body = text("<p>%s<strong>%s</strong> <a href=\"https://example.com/\">%s</a></p>\n");
    return "<row Id='%s' %s CreationDate='%s' Score='%s' OwnerUserId='%s' Body='%s' />\n"
        .formatted(
            id,
            attributes,
            DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(START.plusMinutes(id)),
            rank(100),
            rank(20_000),
            body.replace("<", "&lt;").replace("\n", "&#xA;"));
  }

  /** Paragraphs with a bold word and a link each, and plain words for what is left of the size. */
  private String text(String paragraph) {
    var text = new StringBuilder();
    while (true) {
      String next =
          paragraph.formatted(
              words(random.nextInt(WORDS_IN_A_PARAGRAPH * 2)), words(1).strip(), words(4));
      if (text.length() + next.length() > postBytes) {
        break;
      }
      text.append(next);
    }
    while (text.length() < postBytes) {
      text.append(words(1));
    }
    return text.substring(0, postBytes);
  }

  private String words(int count) {
    var text = new StringBuilder();
    for (int n = 0; n < count; n++) {
      List<String> kind = random.nextBoolean() ? STOP_WORDS : WORDS;
      text.append(kind.get(rank(kind.size()))).append(' ');
    }
    return text.toString();
  }

  private int rank(int among) {
    return (int) Math.pow(among + 1, random.nextDouble()) - 1;
  }

  private static String spell(int rank) {
    var word = new StringBuilder();
    for (int rest = rank * 7 + 80; rest > 0; rest /= 75) {
      word.append("bcdfghklmnprtvz".charAt(rest % 15)).append("aeiou".charAt(rest / 15 % 5));
    }
    return word.append('n').toString();
  }
}
