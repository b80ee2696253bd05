"""A couple with a Spanish browser, one of them on keto, from an empty site through two weeks."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from planner.actions import jobs
from planner.models import Job, Meal, PlanSession
from tests.factories import PASSWORD
from tests.journeys.spanish_meals import NAMES, spreadsheet

pytestmark = pytest.mark.browser

IN_SPAIN = {"locale": "es-ES", "timezone_id": "Europe/Madrid"}
CHAT = [
    ("Tengo 38 años y soy mujer, mido 1,65 y peso 68,5 kilos", "Peso: 68,5 kg"),
    ("trabajo en una oficina, casi todo el día sentada", "principiante"),
    ("principiante", "lesión"),
    ("me duele un poco la rodilla", "Limitaciones: rodillas"),
    ("quiero adelgazar hasta los 62", "Peso deseado: 62 kg"),
    ("en casa con mancuernas, tres días de 45 minutos", "Este es tu programa: Cuerpo completo"),
    ("vale, perfecto", "Tu programa está aprobado"),
    ("hago dieta keto", "Keto: Sí"),
    ("sin alergias, pero no me gusta el hígado", "hígado"),
    ("4 comidas, normal", "Este es tu plan de dieta"),
    ("me parece bien", "Ya está todo"),
]


@pytest.mark.long
def test_a_spanish_couple_plans_two_weeks_with_their_own_meals(open_page, mailoutbox):
    page = open_page(**IN_SPAIN)
    sign_up(page)
    bring_the_spreadsheet(page)
    add_a_partner(page)
    page.goto("/onboarding/")
    for message, answer in CHAT:
        say(page, message, answer)

    press(page, "Proponer mi primera semana")
    expect(page.get_by_label("Región")).to_have_value("ES")
    page.get_by_label("Algo nuevo en cada comida").check()
    press(page, "Proponer una semana")
    change_the_week(page)
    approve_by_mail(page, open_page(**IN_SPAIN), mailoutbox)
    shop(page)

    add_a_meal_in_the_admin(page)
    page.get_by_role("link", name="Más", exact=True).click()
    page.get_by_role("link", name="Planificar una semana").click()
    press(page, "Proponer una semana")
    say(page, "pon marmitako el jueves para cenar", "Cena del jueves: ahora toca «Marmitako».")
    press(page, "Aprobar menú")
    expect(page.get_by_role("button", name="Cambiar esta semana")).to_be_visible()

    first, second = PlanSession.objects.filter(kind="week").order_by("starts_on")
    assert first.is_approved and second.is_approved
    assert second.starts_on - first.starts_on == timedelta(days=7)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def say(page, message, answer):
    page.locator("[name=message]:not(button, [type=hidden])").fill(message)
    press(page, "Enviar")
    expect(page.locator("#announcer")).to_contain_text(answer)


def fits_the_phone(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def sign_up(page):
    page.goto("/")
    page.get_by_label("Tu nombre").fill("Inés")
    page.get_by_label("Correo electrónico").fill("ines@example.org")
    page.get_by_label("Contraseña").fill(PASSWORD)
    press(page, "Crear mi cuenta")
    expect(page.get_by_role("heading", name="Te damos la bienvenida")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "es")


def bring_the_spreadsheet(page):
    page.goto("/meals/import/")
    file = {"name": "platos.csv", "mimeType": "text/csv", "buffer": spreadsheet()}
    page.get_by_label("Tus archivos").set_input_files(file)
    press(page, "Importar")
    expect(page.locator("#report .stats")).to_contain_text("40")
    meals = Meal.objects.filter(name__in=NAMES, starter_key="")
    assert len(meals) == 40
    assert [meal.name for meal in meals if meal.composition.unidentified] == []
    assert meals.get(name="Judías verdes con jamón").meal_type == "lunch"


def add_a_partner(page):
    page.goto("/members/add/")
    page.get_by_label("Nombre").fill("Álvaro")
    page.get_by_label("cacahuetes").check()
    press(page, "Guardar")
    expect(page.get_by_role("heading", name="Álvaro")).to_be_visible()


def change_the_week(page):
    expect(page.locator("h1")).to_have_text(re.compile(r"Semana del \d+ de [a-z]+"))
    assert NAMES & set(page.locator(".slot .dish").all_inner_texts())
    say(page, "el miércoles cenamos fuera", "Fuera de casa: cena del miércoles.")
    say(page, "2 invitados en la cena del domingo", "2 invitados: cena del domingo.")
    assert fits_the_phone(page)
    page.get_by_role("link", name="Inés", exact=True).click()
    expect(page.locator(".bars").first).to_contain_text(re.compile(r"Hidratos netos\s+\d+ / 40 g"))
    assert fits_the_phone(page)


def approve_by_mail(page, signed_out, mailoutbox):
    page.get_by_label("Más opciones del plan").click()
    press(page, "Enviar este plan por correo")
    expect(page.locator(".toast")).to_contain_text("bandeja de salida")
    assert jobs.wait_for(Job.objects.all())
    mail = mailoutbox[0]
    assert mail.subject.startswith("Para aprobar: Semana del ")
    assert "Cena: Fuera de casa" in mail.body
    signed_out.goto(re.search(r"http\S+/approve/\S+", mail.body)[0])
    press(signed_out, "Aprobar")
    expect(signed_out.get_by_role("heading", name="Aprobado")).to_be_visible()


def shop(page):
    page.get_by_role("link", name="Compra", exact=True).click()
    expect(page.get_by_role("heading", name="Frutas y verduras")).to_be_visible()
    assert re.findall(r"\d\.\d", page.locator("main").inner_text()) == []
    page.locator("[name=on]").first.check()
    expect(page.get_by_text(re.compile(r"Llevas 1 de \d+"))).to_be_visible()
    assert fits_the_phone(page)


def add_a_meal_in_the_admin(page):
    page.goto("/admin/planner/meal/add/")
    page.locator("[name=name]").fill("Marmitako")
    # A meal of this type is planned only when it is asked for.
    page.locator("[name=meal_type]").select_option(label="Otros")
    page.locator("[name=effort]").fill("4")
    page.locator("[name=ingredients]").fill("0,4 kg de atún fresco\n3 patatas\n1 pimiento verde")
    press(page, "Guardar")
    page.wait_for_url("**/admin/planner/meal/")
    assert Meal.objects.get(name="Marmitako", starter_key="").composition.allergens == ("fish",)
