import signal

from celery import Celery

from tests.services.critiques import (
    REPLY,
    ask,
    ask_until_the_model_is_called,
    assert_applied_once,
    assert_shown_as_working,
)
from tests.services.servers import eventually
from tests.services.sites import RECOVERY_SECONDS, approval_link


def test_work_asked_for_while_redis_is_stopped_is_done_when_it_is_back(scaled, redis, model):
    model.say(REPLY)
    redis.process.kill()
    week_id = ask(scaled)
    assert_shown_as_working(scaled, week_id)
    assert scaled.quick_page("/health").ok

    redis.start()

    assert_applied_once(scaled, week_id)


def test_a_frozen_redis_holds_up_no_page(scaled, redis, model):
    model.say(REPLY)
    redis.process.signal(signal.SIGSTOP)
    week_id = ask(scaled)
    eventually(lambda: "was not sent" in scaled.site.web.log.read_text())
    assert_shown_as_working(scaled, week_id)
    assert scaled.quick_page("/health").ok

    redis.process.signal(signal.SIGCONT)

    assert_applied_once(scaled, week_id)


def test_a_message_that_a_flush_destroys_is_sent_again(scaled, redis, model):
    model.say(REPLY)
    scaled.site.worker.signal(signal.SIGSTOP)
    # The stopped worker's last request for a message must lapse, or Redis would hand it this one.
    eventually(lambda: not redis.client.info("clients")["blocked_clients"])
    week_id = ask(scaled)
    eventually(lambda: any(b"planner.run_job" in sent for sent in redis.client.lrange("celery", 0, -1)))

    redis.client.flushall()
    assert_shown_as_working(scaled, week_id)
    scaled.site.worker.signal(signal.SIGCONT)

    assert_applied_once(scaled, week_id)


def test_a_message_delivered_again_during_and_after_its_work_does_nothing(scaled, redis, model):
    week_id = ask_until_the_model_is_called(scaled, model)
    [(job_id,)] = scaled.site.sql("SELECT id FROM planner_job")

    def deliver_again():
        with Celery(broker=redis.url, set_as_current=False, fixups=[]) as sender:
            for _ in range(3):
                sender.send_task("planner.run_job", [str(job_id)])
        eventually(lambda: not redis.client.exists("celery", "unacked"))

    deliver_again()
    model.closing.set()
    assert_applied_once(scaled, week_id)
    deliver_again()

    assert_applied_once(scaled, week_id)
    assert len(model.requests) == 1


def test_pages_say_that_the_database_is_away_and_work_goes_on_when_it_is_back(scaled, model, postgres):
    week_id = ask_until_the_model_is_called(scaled, model)

    postgres.stop()
    try:
        model.closing.set()  # the model answers, and the worker has nowhere to write
        page, health = scaled.quick_page(f"/plans/{week_id}/"), scaled.quick_page("/health")
        call = scaled.api("GET", f"/mealplans/{week_id}")
        eventually(lambda: "OperationalError" in scaled.site.worker.log.read_text())
    finally:
        postgres.start()

    assert (page.status_code, health.status_code, call.status_code) == (503, 503, 503)
    assert "cannot reach its database" in page.text
    assert call.json()["error"] == "database_unavailable"
    assert_applied_once(scaled, week_id)


def test_dropped_connections_are_made_again_unnoticed(scaled, model, postgres):
    week_id = ask_until_the_model_is_called(scaled, model)

    others = f"FROM pg_stat_activity WHERE datname = '{scaled.site.database}'"
    assert postgres.run(f"SELECT pg_terminate_backend(pid, 30000) {others}")
    assert_shown_as_working(scaled, week_id)
    model.closing.set()

    assert_applied_once(scaled, week_id)


def test_mail_waits_for_its_server_and_arrives_once(scaled, mail_server):
    def jobs():
        return scaled.site.sql("SELECT state, error FROM planner_job")

    week_id = scaled.new_week()
    scaled.call("POST", f"/mealplans/{week_id}/email")
    eventually(lambda: jobs() == [("queued", "ConnectionRefusedError")])
    assert scaled.quick_page(f"/plans/{week_id}/").ok

    mail_server.start()

    eventually(lambda: jobs()[0][0] == "done", RECOVERY_SECONDS)
    [mail] = mail_server.received
    assert "/approve/" in approval_link(mail)
