# Prometheus rules for Askwire: operations.md says what to do about each.
# Scrape all routers of a database as the job askwire-router, the apps as askwire-app, and each relay
# as a job of its own, askwire-relay-NAME.
groups:
  - name: askwire
    rules:
      - alert: AskwireProgramDown
        expr: up{job=~"askwire-.+"} == 0
        for: 5m
      - alert: AskwireNotCapturing
        # A standby reports 0, and a dead process nothing.
        expr: >
          max by (job) (up{job=~"askwire-(router|relay-.+)"})
          unless max by (job) (askwire_capture_streaming) == 1
        for: 2m
      - alert: AskwireNeedsResync
        expr: max by (job) (askwire_capture_needs_resync) == 1
      - alert: AskwireCaptureLagging
        expr: max by (job) (askwire_capture_lag_seconds) > 60
        for: 5m
      - alert: AskwireSlotHoldsWal
        expr: max by (job) (askwire_slot_held_bytes) > 5e9
      - alert: AskwireLedgerUnreadable
        expr: askwire_ledger_up == 0
        for: 2m
      - alert: AskwireChannelStuck
        expr: max by (job, channel) (askwire_channel_oldest_seconds and askwire_channel_paused == 0) > 600
      - alert: AskwireDeliverySlow
        expr: histogram_quantile(0.95, sum by (job, channel, le) (rate(askwire_delivery_latency_seconds_bucket[10m]))) > 5
        for: 10m
      - alert: AskwireNeedsAnOperator
        expr: max by (job, channel) (askwire_channel_parked) > 0 or max by (job, rule) (askwire_rule_parked) > 0
      - alert: AskwireEditRefused
        expr: askwire_routes_rejected == 1
        for: 10m
