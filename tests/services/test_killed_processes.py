import signal

from tests.services.critiques import (
    HANG,
    WORDS,
    ask,
    ask_until_the_model_is_called,
    assert_applied_once,
    assert_shown_as_working,
)
from tests.services.servers import eventually


def test_a_server_killed_during_a_model_call_finishes_the_work_after_its_restart(owner_on, model):
    owner = owner_on("sqlite", OPENAI_BASE_URL=model.url)
    owner.site.serve()
    week_id = ask_until_the_model_is_called(owner.sign_in(), model)

    owner.site.web.kill()
    owner.site.serve()

    assert owner.week(week_id)["history"][0]["content"] == WORDS
    assert_applied_once(owner, week_id)


def test_a_killed_workers_model_call_is_made_by_the_next(scaled, model):
    week_id = ask_until_the_model_is_called(scaled, model)

    scaled.site.worker.kill()
    assert_shown_as_working(scaled, week_id)
    scaled.site.start_worker()

    assert_applied_once(scaled, week_id)


def test_a_frozen_worker_that_wakes_after_its_job_was_taken_over_changes_nothing(scaled, model):
    week_id = ask_until_the_model_is_called(scaled, model)
    frozen = scaled.site.worker
    frozen.signal(signal.SIGSTOP)
    model.closing.set()  # its answer is now waiting for it
    scaled.site.start_worker()
    assert_applied_once(scaled, week_id)

    frozen.signal(signal.SIGCONT)

    eventually(lambda: "lost its lease" in frozen.log.read_text())
    assert_applied_once(scaled, week_id)


def test_only_exhausted_attempts_show_a_failure_and_its_button_finishes_the_work(scaled, model):
    week_id = ask_until_the_model_is_called(scaled, model)
    scaled.site.worker.kill()
    assert "/retry/" not in scaled.page(f"/plans/{week_id}/").text
    # As if this had happened many times, and the last lease had run out.
    scaled.site.sql("UPDATE planner_job SET attempts = 99, due_at = now()")
    scaled.site.start_worker()

    scaled.once(week_id, lambda week: week["state"] != "working")
    assert f"/plans/{week_id}/retry/" in scaled.quick_page(f"/plans/{week_id}/").text
    assert scaled.press(f"/plans/{week_id}/retry/").ok

    assert_applied_once(scaled, week_id)


def test_a_hanging_model_holds_up_no_page_and_the_built_in_reader_answers(owner_on, model):
    owner = owner_on("sqlite", OPENAI_BASE_URL=model.url, LLM_TIMEOUT="4")
    owner.site.serve()
    model.say(HANG)
    week_id = ask(owner.sign_in())
    eventually(lambda: model.requests)

    assert owner.quick_page(f"/plans/{week_id}/").ok

    week = owner.once(week_id, lambda week: week["state"] != "working")
    assert [said["source"] for said in week["history"]] == ["", "fallback"]
