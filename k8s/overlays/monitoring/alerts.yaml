apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: rummy-referee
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
          # A series appears with its first failure, and increase() cannot see that one.
          expr: |
            sum(
              increase(rummy_http_requests_total{status=~"5.."}[10m]) > 0
              or (rummy_http_requests_total{status=~"5.."} unless rummy_http_requests_total offset 10m)
            )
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
        - alert: RummyRefereeRefusing
          expr: |
            sum(rate(rummy_http_requests_total{route=~"/v1/.*", status=~"4.."}[5m]))
              / sum(rate(rummy_http_requests_total{route=~"/v1/.*"}[5m])) > 0.1
          for: 10m
          labels: {severity: warning}
          annotations: {summary: Over 10% of requests are refused.}
