# Example alert rules for Prometheus. They assume a scrape job named "weekplate"; see monitoring.md.
groups:
  - name: weekplate
    rules:
      - alert: WeekplateDown
        expr: up{job="weekplate"} == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: The site or its database does not answer.
      - alert: WeekplateWorkerSilent
        expr: weekplate_worker_up == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No worker has been heard from. Check the worker, beat and Redis.
      - alert: WeekplateQueueLate
        expr: weekplate_queue_wait_seconds > 120
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Jobs wait for over two minutes. Add a worker, or raise WORKER_THREADS.
      - alert: WeekplateMailStuck
        expr: weekplate_mails_stuck > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Mail is not being sent. Check the mail server and EMAIL_URL.
      - alert: WeekplateJobsFailing
        expr: weekplate_job_success_ratio{window="1h"} < 0.95
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.name }} jobs are failing. They can be retried at /failures/."
      - alert: WeekplateModelFailing
        expr: weekplate_model_call_success_ratio{window="1h"} < 0.8 and weekplate_model_calls{window="1h"} >= 5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over a fifth of {{ $labels.purpose }} calls fail, so built-in logic is answering."
      - alert: WeekplateModelSpending
        expr: sum(weekplate_model_prompt_tokens{window="1h"} + weekplate_model_completion_tokens{window="1h"}) > 1000000
        labels: {severity: warning}
        annotations:
          summary: Model calls used over a million tokens in an hour.
      - alert: WeekplateWeeksSlow
        expr: weekplate_plan_generation_seconds{window="1h",kind="week",percentile="95"} > 5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One week in twenty takes over five seconds to propose.
      - alert: WeekplateProposalsMostlyChanged
        expr: weekplate_plans_changed_ratio{window="30d"} > 0.8 and weekplate_plans_proposed{window="30d"} >= 50
        for: 1d
        labels: {severity: info}
        annotations:
          summary: "People change over four in five {{ $labels.kind }} plans."
