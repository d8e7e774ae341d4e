package io.askwire.router.relay;

import java.util.List;
import org.jdbi.v3.core.Handle;

/** Which of the tables that a relay was asked for it cannot send, or not in full. */
record TableFindings(Handle session, TablePatterns patterns) {
  /** The tables that are named in full and do not exist. */
  List<String> missing() {
    return session
        .createQuery(
            """
            SELECT name FROM unnest(:named) name
            WHERE lower(name) NOT IN (SELECT lower(schemaname || '.' || tablename COLLATE "default") FROM pg_tables)
            """)
        .bindArray("named", String.class, patterns.named())
        .mapTo(String.class)
        .list();
  }

  List<String> describe(String relay) {
    return session
        .createQuery(
            """
            SELECT name || CASE
                WHEN obstacle IS NOT NULL THEN ' is left out: ' || obstacle
                WHEN NOT published THEN ' is not captured: following new tables takes a superuser. Restart the relay to add it'
                ELSE ' is captured in part: the rows that it had at ' || joined_at::timestamptz(0) || ' were not sent' END
            FROM askwire_relay.wanted(:relay) w
              LEFT JOIN askwire_relay.joined_late late ON late.relation = w.relation AND relay = :relay
            WHERE NOT published OR joined_at IS NOT NULL
            UNION ALL SELECT name || ' is not captured: it has been dropped or renamed' FROM unnest(:missing) name
            UNION ALL SELECT 'No table matches yet' WHERE NOT EXISTS (SELECT FROM askwire_relay.wanted(:relay))
            """)
        .bind("relay", relay)
        .bindArray("missing", String.class, missing())
        .mapTo(String.class)
        .list();
  }
}
