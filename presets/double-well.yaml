title: "Double well: a barrier that noise can cross"
notes: >-
  Every particle starts in the left well, and they leak over the barrier one by one. Lower the
  temperature to shut them in, or raise it to hurry them.
target: {type: formula, potential: "3*(x^2 - 1)^2 + 4*y^2"}
scheme: ula
h: 0.01
friction: 1
start: {mean: [-1, 0], sd: 0.05}
particles: 10000
steps: 3000
speed: 100
