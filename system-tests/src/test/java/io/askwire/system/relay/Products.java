package io.askwire.system.relay;

import io.askwire.system.harness.Database;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;

/** The table {@code products}, and the changes that a consumer must see for what is done to it. */
final class Products {
  /** A delete has no name, since it carries only the key. */
  record Change(String operation, int id, String name) {
    static Change of(Received message) {
      String operation = message.operation();
      return new Change(
          operation,
          message.row().required("id").asInt(),
          operation.equals("d") ? "" : message.row().required("name").asText());
    }
  }

  private final Database database;
  private final List<Change> changes = new ArrayList<>();
  private int lastId;

  /** Creates the table with rows 1 to {@code existing}, for the snapshot. */
  Products(Database database, int existing) {
    this.database = database;
    database.execute("create table products (id int primary key, name text not null, photo text)");
    try (Handle handle = database.open()) {
      add(handle, "r", "existing", existing);
    }
  }

  List<Change> changes() {
    return List.copyOf(changes);
  }

  void insert(String name, int count) {
    try (Handle handle = database.open()) {
      add(handle, "c", name, count);
    }
  }

  void rename(int id, String name) {
    try (Handle handle = database.open()) {
      rename(handle, id, name);
    }
  }

  void delete(int id) {
    database.execute("delete from products where id = ?", id);
    changes.add(new Change("d", id, ""));
  }

  /** Returns the new key. */
  int changeKey(int id) {
    String name =
        database
            .strings("update products set id = ? where id = ? returning name", ++lastId, id)
            .get(0);
    changes.add(new Change("d", id, ""));
    changes.add(new Change("c", lastId, name));
    return lastId;
  }

  void copy(int count) throws SQLException, IOException {
    database.copy(
        "products (id, name)",
        IntStream.rangeClosed(lastId + 1, lastId + count).mapToObj(id -> id + "\tcopied").toList());
    expect("c", "copied", count);
  }

  /** Transactions that each insert ten rows and rename row 1, the hot key. */
  void churn(String name, int transactions) {
    try (Handle handle = database.open()) {
      for (int turn = 0; turn < transactions; turn++) {
        handle.begin();
        add(handle, "c", name, 10);
        rename(handle, 1, name + " " + turn);
        handle.commit();
      }
    }
  }

  /** Returns the row's change, which is not among {@link #changes}, since a sink may refuse it. */
  Change insertPhoto(int bytes) {
    database.execute("insert into products values (?, 'photo', repeat('x', ?))", ++lastId, bytes);
    return new Change("c", lastId, "photo");
  }

  void expect(Change change) {
    changes.add(change);
  }

  private void add(Handle handle, String operation, String name, int count) {
    handle.execute(
        "insert into products select n, ? from generate_series(?, ?) n",
        name,
        lastId + 1,
        lastId + count);
    expect(operation, name, count);
  }

  private void rename(Handle handle, int id, String name) {
    handle.execute("update products set name = ? where id = ?", name, id);
    changes.add(new Change("u", id, name));
  }

  private void expect(String operation, String name, int count) {
    for (int row = 0; row < count; row++) {
      changes.add(new Change(operation, ++lastId, name));
    }
  }
}
