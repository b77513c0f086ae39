title: "Squiggle: a narrow, winding channel"
notes: >-
  The width of the channel caps the step size and its length sets the mixing time. Raise h and the
  steep stretches blur first.
target: {type: formula, potential: "x^2/8 + 4*(y - sin(1.5*x))^2"}
scheme: baoab
h: 0.1
friction: 0.5
start: {mean: [-2.1, 0], sd: 0.1}
particles: 10000
steps: 1500
speed: 40
