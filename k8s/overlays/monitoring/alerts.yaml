apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: rummy-referee
  labels:
    release: kube-prometheus-stack # The name of your Helm release of that chart.
spec:
  groups:
    - name: rummy-referee
      rules:
        - alert: RummyRefereeDown
          expr: absent(up{job="rummy-referee"} == 1)
          for: 2m
          labels: {severity: critical}
          annotations: {summary: No referee is answering.}
        - alert: RummyRefereeFailing
          expr: sum(increase(rummy_http_requests_total{status="500"}[10m])) > 0
          labels: {severity: critical}
          annotations: {summary: Requests have failed with a server error.}
        - alert: RummyRefereeSlow
          expr: |
            histogram_quantile(0.99, sum by (le) (
              rate(rummy_http_request_duration_seconds_bucket{route="/v1/hands/validate"}[5m])
            )) > 0.1
          for: 10m
          labels: {severity: warning}
          annotations: {summary: Over 1% of verdicts take more than 100 ms.}
        - alert: RummyRefereeQueueing
          expr: histogram_quantile(0.9, sum by (le) (rate(rummy_http_wait_seconds_bucket[5m]))) > 0.1
          for: 5m
          labels: {severity: warning}
          annotations: {summary: Over 10% of requests wait more than 100 ms for a worker.}
        - alert: RummyRefereeShedding
          expr: sum(rate(rummy_shed_requests_total[5m])) > 0
          for: 6m
          labels: {severity: warning}
          annotations: {summary: Requests keep being told to come back later.}
        - alert: RummyRefereeLosingLogs
          expr: sum(increase(rummy_log_lines_dropped_total[10m])) > 0
          labels: {severity: warning}
          annotations: {summary: Nothing is reading the log fast enough.}
        - alert: RummyRefereeRefusing
          expr: |
            sum(rate(rummy_http_requests_total{route=~"/v1/.*", status=~"4.."}[5m]))
              / sum(rate(rummy_http_requests_total{route=~"/v1/.*"}[5m])) > 0.1
          for: 10m
          labels: {severity: warning}
          annotations: {summary: Over 10% of requests are refused.}
        # The last hour against the day before it, so that a steady trickle raises nothing.
        - alert: RummyRefereeOverturning
          expr: |
            sum by (variant) (increase(rummy_audit_findings_total{finding="overturned"}[1h]))
              / sum by (variant) (increase(rummy_audit_findings_total[1h]))
              > 0.005 + 2 * (
                sum by (variant) (increase(rummy_audit_findings_total{finding="overturned"}[1d] offset 1h))
                  / (sum by (variant) (increase(rummy_audit_findings_total[1d] offset 1h)) > 0)
                or 0 * sum by (variant) (rummy_audit_findings_total)
              )
            and sum by (variant) (increase(rummy_audit_findings_total{finding="overturned"}[1h])) >= 10
          for: 10m
          labels: {severity: warning}
          annotations: {summary: "The share of overturned rulings in {{ $labels.variant }} has more than doubled."}
