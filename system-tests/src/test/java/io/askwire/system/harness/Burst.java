package io.askwire.system.harness;

/** The load by which speed is measured: questions with three answers each, in one transaction. */
public record Burst(int questions, String text) {
  public Burst(int questions) {
    this(questions, "How fast is this?");
  }

  public int events() {
    return 4 * questions;
  }

  public int mails() {
    return 7 * questions;
  }

  public void insertInto(Database database) {
    database.execute(
        """
        with asked as (
          insert into question (email, text)
          select 'asker' || n || '@example.com', ? from generate_series(1, ?) n
          returning id)
        insert into answer (question_id, email, text)
        select id, 'helper' || n || '@example.com', ? from asked, generate_series(1, 3) n
        """,
        text,
        questions,
        text);
  }
}
