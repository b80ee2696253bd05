"""A Spanish couple's own forty meals, as their spreadsheet saves them."""

import csv
import io

# Name, effort, and ingredients for two.
BREAKFASTS = [
    ("Tostadas con tomate", 1, "4 rebanadas de pan|2 tomates|2 cucharadas de aceite de oliva|sal"),
    ("Huevos revueltos con jamón", 2, "4 huevos|60 g de jamón serrano|1 cucharada de aceite de oliva"),
    ("Yogur con nueces", 1, "250 g de yogur griego|40 g de nueces"),
    ("Tortilla francesa con queso", 2, "4 huevos|60 g de queso manchego|10 g de mantequilla"),
    ("Aguacate con salmón ahumado", 1, "1 aguacate|120 g de salmón ahumado|1/2 limón"),
    ("Gachas de avena", 2, "100 g de copos de avena|0,5 l de leche|1 plátano|una pizca de canela"),
    ("Queso fresco con fresas", 1, "250 g de queso fresco|150 g de fresas|30 g de almendras"),
    ("Revuelto de espinacas", 2, "4 huevos|150 g de espinacas|1 diente de ajo|2 cdas de aceite de oliva"),
]
LUNCHES = [
    ("Lentejas con chorizo", 4, "160 g de lentejas|80 g de chorizo|1 zanahoria|1 cebolla|1 hoja de laurel"),
    ("Ensalada de atún", 1, "1 lechuga|2 latas de atún|2 huevos duros|3 cucharadas de aceite de oliva"),
    ("Pollo al ajillo", 3, "500 g de muslos de pollo|6 dientes de ajo|3 cucharadas de aceite de oliva"),
    ("Garbanzos con espinacas", 3, "1 bote de garbanzos|300 g de espinacas|1 cdta de pimentón"),
    ("Arroz a la cubana", 3, "160 g de arroz|2 huevos|200 g de tomate frito|1 plátano"),
    ("Macarrones con atún", 3, "180 g de macarrones|2 latas de atún|200 g de tomate triturado"),
    ("Pisto con huevo", 4, "1 calabacín|1 pimiento verde|2 tomates|4 huevos|40 ml de aceite de oliva"),
    ("Judías verdes con jamón", 2, "400 g de judías verdes|100 g de jamón serrano|30 ml de aceite de oliva"),
    ("Ensalada de pollo y aguacate", 2, "300 g de pechuga de pollo|1 aguacate|100 g de canónigos"),
    ("Paella de marisco", 6, "180 g de arroz|200 g de gambas|200 g de calamares|0,6 l de caldo de pescado"),
    ("Lomo con pimientos", 3, "350 g de lomo de cerdo|2 pimientos verdes|2 cucharadas de aceite de oliva"),
    ("Salmorejo", 2, "0,5 kg de tomates|100 g de pan|60 ml de aceite de oliva|1 huevo duro"),
    ("Caballa con ensalada", 2, "350 g de caballa|100 g de rúcula|2 cucharadas de aceite de oliva"),
    ("Coliflor gratinada", 3, "1/2 coliflor|150 ml de nata para cocinar|100 g de queso rallado"),
    ("Fabada", 6, "200 g de alubias blancas|1 chorizo|1 morcilla|80 g de panceta"),
    ("Huevos rellenos", 2, "6 huevos|1 lata de atún|3 cucharadas de mayonesa|8 aceitunas"),
]
DINNERS = [
    ("Tortilla de patatas", 4, "5 huevos|400 g de patatas|1/2 cebolla|50 ml de aceite de oliva|sal al gusto"),
    ("Merluza a la plancha", 2, "2 filetes de merluza|200 g de brócoli|3 cucharadas de aceite de oliva"),
    ("Salmón con espárragos", 3, "2 lomos de salmón|1 manojo de espárragos trigueros|20 g de mantequilla"),
    ("Crema de calabacín", 3, "2 calabacines|1 puerro|100 ml de nata|60 g de queso manchego"),
    ("Gambas al ajillo", 2, "350 g de gambas peladas|4 dientes de ajo|60 ml de aceite de oliva|1 guindilla"),
    ("Dorada al horno", 4, "2 doradas|1 limón|3 cucharadas de aceite de oliva|perejil"),
    ("Revuelto de setas", 2, "5 huevos|250 g de setas|2 cucharadas de aceite de oliva"),
    ("Sardinas asadas", 3, "500 g de sardinas|1 tomate|un chorrito de aceite de oliva"),
    ("Berenjenas rellenas", 5, "2 berenjenas|250 g de carne picada de ternera|80 g de queso rallado"),
    ("Sopa de fideos", 2, "1 litro de caldo de pollo|100 g de fideos|2 huevos duros"),
    ("Pavo con champiñones", 3, "350 g de pechuga de pavo|200 g de champiñones|100 ml de nata"),
    ("Sepia con alioli", 3, "450 g de sepia|4 cucharadas de alioli|100 g de lechuga"),
    ("Bacalao con tomate", 4, "400 g de bacalao fresco|250 g de tomate triturado|40 ml de aceite de oliva"),
    ("Chuletas de cordero", 3, "500 g de chuletas de cordero|150 g de pimientos de Padrón"),
    ("Tortilla de calabacín", 3, "5 huevos|1 calabacín|3 cucharadas de aceite de oliva"),
    ("Alitas de pollo al horno", 3, "700 g de alitas de pollo|1 cucharadita de pimentón|1 limón"),
]
NAMES = {name for name, _effort, _lines in BREAKFASTS + LUNCHES + DINNERS}


def spreadsheet():
    """Semicolons, CRLF and Windows-1252, as Excel writes a CSV file in Spain."""
    text = io.StringIO()
    rows = csv.writer(text, delimiter=";")
    rows.writerow(["Plato", "Tipo", "Esfuerzo", "Raciones", "Ingredientes"])
    for kind, meals in (("Desayuno", BREAKFASTS), ("Comida", LUNCHES), ("Cena", DINNERS)):
        rows.writerows([name, kind, effort, 2, lines.replace("|", "\n")] for name, effort, lines in meals)
    return text.getvalue().encode("cp1252")
