title: "Squiggle: a narrow, winding channel"
notes: >-
  The width of the channel caps the step size and its length sets the mixing time. Raise h and the
  steep stretches blur first.
target: {type: formula, potential: "x^2/8 + 10*(y - sin(2*x))^2"}
scheme: baoab
h: 0.05
friction: 0.5
start: {mean: [-3.14, 0], sd: 0.1}
particles: 10000
steps: 1000
speed: 40
