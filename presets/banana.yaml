title: "Banana: a valley that bends"
notes: >-
  A Gaussian bent along a parabola. The cloud drops into the valley at once, then needs much longer
  to climb its arms, which get stiffer the further out they go.
target: {type: formula, potential: "x^2/4 + 2*(y - x^2/3 + 1)^2"}
scheme: baoab
h: 0.05
friction: 1
start: {mean: [0.5, 3], sd: 0.2}
particles: 10000
steps: 1000
speed: 40
