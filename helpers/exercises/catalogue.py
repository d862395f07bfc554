"""Every exercise, by name."""

from . import ages, boolean, circles, duality, inpainting, neighbors, robust, selection, weights

LESSONS = [duality, inpainting, circles, ages, selection, weights, robust, boolean, neighbors]
EXERCISES = {exercise.name: exercise for lesson in LESSONS for exercise in lesson.EXERCISES}
