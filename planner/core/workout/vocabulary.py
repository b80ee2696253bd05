"""The closed lists of training, with the words that people see."""

from typing import Literal

from planner.core.i18n import gettext_noop

Level = Literal["beginner", "intermediate", "advanced"]
Goal = Literal["fat_loss", "muscle_gain", "general_fitness", "strength"]
Location = Literal["home", "gym"]
Split = Literal["full_body", "upper_lower", "push_pull_legs", "body_part"]
ExerciseType = Literal["compound", "isolation", "cardio", "flexibility"]
Equipment = Literal[
    "dumbbells", "barbell", "rack", "bench", "kettlebell", "bands", "pull_up_bar", "cables", "machines",
    "treadmill", "bike", "rower", "elliptical", "jump_rope", "suspension", "ball",
]  # fmt: skip
Limitation = Literal[
    "knee", "back", "shoulder", "wrist", "elbow", "hip", "ankle", "neck", "impact", "floor", "pregnancy",
    "heart",
]  # fmt: skip
Muscle = Literal[
    "chest", "back", "shoulders", "biceps", "triceps", "quads", "hamstrings", "glutes", "calves", "core",
    "heart",
]  # fmt: skip
Pattern = Literal[
    "squat", "lunge", "hinge", "bridge", "horizontal_push", "vertical_push", "horizontal_pull",
    "vertical_pull", "quads", "hamstrings", "hips", "calves", "chest", "shoulders", "triceps", "upper_back",
    "biceps", "core", "cardio", "lower_stretch", "upper_stretch", "pelvic_floor",
]  # fmt: skip

LEVEL_ORDER: tuple[Level, ...] = ("beginner", "intermediate", "advanced")
GYM_EQUIPMENT: tuple[Equipment, ...] = (
    "dumbbells", "barbell", "rack", "bench", "kettlebell", "pull_up_bar", "cables", "machines", "treadmill",
    "bike", "rower", "elliptical",
)  # fmt: skip
WEIGHTS: tuple[Equipment, ...] = ("barbell", "dumbbells", "kettlebell", "machines", "cables")
MAIN_LIFTS = ("barbell_back_squat", "barbell_bench_press", "barbell_deadlift", "barbell_overhead_press")
UPPER_MUSCLES = ("chest", "back", "shoulders", "biceps", "triceps")
# The four movements that a week balances, by the patterns that count towards them.
MOVEMENT_OF = {
    "horizontal_push": "push", "vertical_push": "push", "horizontal_pull": "pull", "vertical_pull": "pull",
    "squat": "squat", "lunge": "squat", "hinge": "hinge", "bridge": "hinge",
}  # fmt: skip
OPPOSITE = {"push": "pull", "pull": "push", "squat": "hinge", "hinge": "squat"}

LEVELS = {
    "beginner": gettext_noop("Beginner"),
    "intermediate": gettext_noop("Intermediate"),
    "advanced": gettext_noop("Advanced"),
}
GOALS = {
    "fat_loss": gettext_noop("Fat loss"),
    "muscle_gain": gettext_noop("Muscle gain"),
    "general_fitness": gettext_noop("General fitness"),
    "strength": gettext_noop("Strength"),
}
LOCATIONS = {"home": gettext_noop("Home"), "gym": gettext_noop("Gym")}
SPLITS = {
    "full_body": gettext_noop("Full Body"),
    "upper_lower": gettext_noop("Upper/Lower"),
    "push_pull_legs": gettext_noop("Push/Pull/Legs"),
    "body_part": gettext_noop("Body Part Split"),
}
EQUIPMENT = {
    "dumbbells": gettext_noop("dumbbells"),
    "barbell": gettext_noop("barbell"),
    "rack": gettext_noop("squat rack"),
    "bench": gettext_noop("bench"),
    "kettlebell": gettext_noop("kettlebell"),
    "bands": gettext_noop("resistance bands"),
    "pull_up_bar": gettext_noop("pull-up bar"),
    "cables": gettext_noop("cables"),
    "machines": gettext_noop("weight machines"),
    "treadmill": gettext_noop("treadmill"),
    "bike": gettext_noop("exercise bike"),
    "rower": gettext_noop("rowing machine"),
    "elliptical": gettext_noop("cross-trainer"),
    "jump_rope": gettext_noop("skipping rope"),
    "suspension": gettext_noop("suspension trainer"),
    "ball": gettext_noop("exercise ball"),
}
LIMITATIONS = {
    "knee": gettext_noop("knees"),
    "back": gettext_noop("back"),
    "shoulder": gettext_noop("shoulders"),
    "wrist": gettext_noop("wrists"),
    "elbow": gettext_noop("elbows"),
    "hip": gettext_noop("hips"),
    "ankle": gettext_noop("ankles and feet"),
    "neck": gettext_noop("neck"),
    "impact": gettext_noop("running and jumping"),
    "floor": gettext_noop("getting down to the floor"),
    "pregnancy": gettext_noop("pregnancy"),
    "heart": gettext_noop("heart disease, chest pain or fainting"),
}
MUSCLES = {
    "chest": gettext_noop("Chest"),
    "back": gettext_noop("Back"),
    "shoulders": gettext_noop("Shoulders"),
    "biceps": gettext_noop("Biceps"),
    "triceps": gettext_noop("Triceps"),
    "quads": gettext_noop("Front of thighs"),
    "hamstrings": gettext_noop("Hamstrings"),
    "glutes": gettext_noop("Glutes"),
    "calves": gettext_noop("Calves"),
    "core": gettext_noop("Core"),
}
