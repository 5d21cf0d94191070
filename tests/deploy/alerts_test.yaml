# For promtool, through `make check-k8s`.
rule_files: [alerts.yaml]
tests:
  - name: a healthy referee raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="rummy-referee", pod="a"}', values: 1x30}
      - {series: 'up{job="rummy-referee", pod="b"}', values: 0x30}
      - {series: 'rummy_http_requests_total{route="/v1/hands/validate", status="200"}', values: 0+1000x30}
      - {series: 'rummy_http_requests_total{route="/v1/hands/validate", status="422"}', values: 0+10x30}
      - {series: 'rummy_http_requests_total{route="/v1/hands/validate", status="500"}', values: 1x14 stale 1x15} # An old one, and a missed scrape.
      - {series: 'rummy_shed_requests_total', values: 0x10 5x19} # One burst.
      - {series: 'rummy_http_request_duration_seconds_bucket{route="/v1/hands/validate", le="0.1"}', values: 0+1000x30}
      - {series: 'rummy_http_request_duration_seconds_bucket{route="/v1/hands/validate", le="+Inf"}', values: 0+1000x30}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 25m, exp_samples: []}
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[30m])', eval_time: 29m, exp_samples: []}

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - {series: 'up{job="rummy-referee"}', values: 0x30}
      - {series: 'rummy_http_requests_total{route="/v1/hands/validate", status="200"}', values: 0+100x30}
      - {series: 'rummy_http_requests_total{route="/v1/hands/validate", status="401"}', values: 0+50x30}
      - {series: 'rummy_http_requests_total{route="/v1/hands/validate", status="500"}', values: 0x20 1x10}
      - {series: 'rummy_shed_requests_total', values: 0+5x30}
      - {series: 'rummy_log_lines_dropped_total', values: 0+5x30}
      - {series: 'rummy_http_wait_seconds_bucket{le="0.1"}', values: 0+10x30}
      - {series: 'rummy_http_wait_seconds_bucket{le="1.0"}', values: 0+100x30}
      - {series: 'rummy_http_wait_seconds_bucket{le="+Inf"}', values: 0+100x30}
      - {series: 'rummy_http_request_duration_seconds_bucket{route="/v1/hands/validate", le="0.1"}', values: 0+90x30}
      - {series: 'rummy_http_request_duration_seconds_bucket{route="/v1/hands/validate", le="1.0"}', values: 0+100x30}
      - {series: 'rummy_http_request_duration_seconds_bucket{route="/v1/hands/validate", le="+Inf"}', values: 0+100x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - {labels: '{alertname="RummyRefereeDown"}', value: 1}
          - {labels: '{alertname="RummyRefereeFailing"}', value: 1}
          - {labels: '{alertname="RummyRefereeRefusing"}', value: 1}
          - {labels: '{alertname="RummyRefereeSlow"}', value: 1}
          - {labels: '{alertname="RummyRefereeQueueing"}', value: 1}
          - {labels: '{alertname="RummyRefereeShedding"}', value: 1}
          - {labels: '{alertname="RummyRefereeLosingLogs"}', value: 1}

  - name: a rise in the overturned share raises its alert, and a steady share or a few rulings do not
    interval: 1m
    input_series:
      - {series: 'up{job="rummy-referee"}', values: 1x300}
      - {series: 'rummy_audit_findings_total{variant="rising", finding="upheld"}', values: 0+100x300}
      - {series: 'rummy_audit_findings_total{variant="rising", finding="overturned"}', values: 0+1x200 210+10x99}
      - {series: 'rummy_audit_findings_total{variant="steady", finding="upheld"}', values: 0+100x300}
      - {series: 'rummy_audit_findings_total{variant="steady", finding="overturned"}', values: 0+5x300}
      - {series: 'rummy_audit_findings_total{variant="quiet", finding="upheld"}', values: 0x200 5x99}
      - {series: 'rummy_audit_findings_total{variant="quiet", finding="overturned"}', values: 0x200 3x99}
      - {series: 'rummy_audit_findings_total{variant="new", finding="upheld"}', values: 0x200 0+100x99}
      - {series: 'rummy_audit_findings_total{variant="new", finding="overturned"}', values: 0x200 0+10x99}
    promql_expr_test:
      - {expr: 'ALERTS{alertname="RummyRefereeOverturning"}', eval_time: 195m, exp_samples: []}
      - expr: count by (variant) (ALERTS{alertname="RummyRefereeOverturning", alertstate="firing"})
        eval_time: 245m
        exp_samples:
          - {labels: '{variant="new"}', value: 1}
          - {labels: '{variant="rising"}', value: 1}
